#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/api/settings.hpp"

namespace blindspot::api {

struct TomlEntry {
  std::string key;                        ///< with its tables, joined by dots
  std::optional<SettingSpec::Type> type;  ///< absent for arrays and dates, which no setting takes
  std::string value;
  std::size_t line = 0;
};

/// Every value of a TOML text. Throws UsageError, naming `origin` and the line, if it is not TOML.
std::vector<TomlEntry> toml_entries(std::string_view text, const std::string& origin);
std::string read_toml_file(const std::string& path);

}  // namespace blindspot::api
