#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/human/rating_scale.hpp"
#include "core/human/tempting_moves.hpp"
#include "engine_bridge/pool.hpp"

namespace blindspot {

struct Settings {
  PoolSettings pool;
  AnalysisOptions analysis;
  bool trust_evals = false;
  TemptingOptions tempting;
  bool use_cache = true;
  std::filesystem::path cache_file;
  RatingSettings rating;
};

/// One setting, declared once for files, flags and help.
struct SettingSpec {
  enum class Type : std::uint8_t { Integer, Real, Boolean, Text };
  std::string_view key;  ///< as in a file, such as "engine.depth"
  Type type;
  std::string_view flag;  ///< may be empty. A boolean's flag sets true, or false if it starts with --no-
  std::string_view help;
  void (*apply)(Settings&, std::string_view value);  ///< throws UsageError
};

std::span<const SettingSpec> setting_specs();

/// Where settings come from. Each source overrides those above it; the user's own file comes after the first.
struct SettingSources {
  std::string_view command_defaults;  ///< TOML, for a command whose defaults differ from the built-in ones
  std::string profile;
  std::string config_file;
  std::string config_text;  ///< read once, since the file may be a pipe
  std::vector<std::pair<const SettingSpec*, std::string>> flags;
  std::vector<std::string> engine_options;  ///< NAME=VALUE
};

/// Throws UsageError, naming the file and line, for an unknown key or a bad value.
Settings load_settings(const SettingSources& sources);
Settings built_in_settings();

/// A flag's number within limits. Throws UsageError.
template <class Number>
Number number_within(std::string_view text, Number low, Number high);

}  // namespace blindspot
