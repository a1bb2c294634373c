#include "tests/support/test_files.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <sstream>

namespace blindspot {

namespace fs = std::filesystem;

fs::path source_path(const std::string& name) { return fs::path(BLINDSPOT_SOURCE_DIR) / name; }

std::optional<fs::path> real_data(const std::string& name) {
  const char* folder = std::getenv("BLINDSPOT_DATA");
  const fs::path path = (folder != nullptr ? fs::path(folder) : source_path("../shared/data")) / name;
  if (fs::exists(path)) return path;
  fmt::print("SKIPPED: {} is not there; BLINDSPOT_DATA names the folder of real data\n", path.string());
  return std::nullopt;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace blindspot
