#pragma once

#include <filesystem>
#include <functional>

#include "plugin/library/library.hpp"

namespace blindspot::library {

/// Keeps a copy beside `file`, and then changes it in one transaction. People and games keep their ids. Reviews were
/// stored as the page showed them, so they are made again; until then their accuracies, plans and cards serve.
void migrate_from_version_1(Library& library, const std::filesystem::path& file,
                            const std::function<void()>& create_tables);

}  // namespace blindspot::library
