#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace blindspot {

std::filesystem::path source_path(const std::string& name);

/// A path in the optional folder of real data. If that is not there, says that the test is skipped.
std::optional<std::filesystem::path> real_data(const std::string& name);

std::vector<std::string> lines_of(const std::string& text);

}  // namespace blindspot
