#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plugin/api/config.hpp"

namespace blindspot::api {

/// One setting, declared once for files, flags and help.
struct SettingSpec {
  enum class Type : std::uint8_t { Integer, Real, Boolean, Text };
  std::string_view key;  ///< as in a file, such as "engine.depth"
  Type type;
  std::string_view flag;  ///< may be empty. A boolean's flag sets true, or false if it starts with --no-
  std::string_view help;
  void (*apply)(Config&, std::string_view value);  ///< throws UsageError
};

std::span<const SettingSpec> setting_specs();

/// Where settings come from. Each source overrides those above it; the user's own file comes after the first.
struct SettingSources {
  std::string_view command_defaults;  ///< TOML, for a command whose defaults differ from the built-in ones
  std::string preset;                 ///< quick, default or deep
  std::string config_file;
  std::string config_text;  ///< read once, since the file may be a pipe
  std::vector<std::pair<const SettingSpec*, std::string>> flags;
  std::vector<std::string> engine_options;  ///< NAME=VALUE
};

/// Throws UsageError, naming the file and line, for an unknown key or a bad value.
Config load_config(const SettingSources& sources);

/// quick, default or deep. `default` undoes what the others, or the user's own file, change about the search. Throws
/// UsageError.
void apply_preset(Config& settings, const std::string& name);

/// A flag's number within limits. Throws UsageError.
template <class Number>
Number number_within(std::string_view text, Number low, Number high);

/// The outcome model learns from, and by default is given, searches of this depth.
inline constexpr std::string_view kOutcomeDefaults = "engine.depth = 8";

}  // namespace blindspot::api
