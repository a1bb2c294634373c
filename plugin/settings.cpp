#include "plugin/settings.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "core/error.hpp"
#include "core/text.hpp"
#include "engine_bridge/platform.hpp"
#include "plugin/resources.hpp"
#include "plugin/toml_entries.hpp"

namespace blindspot {

template <class Number>
Number number_within(std::string_view text, Number low, Number high) {
  const auto number = parse_number<Number>(text);
  if (number && *number >= low && *number <= high) return *number;
  throw UsageError(fmt::format("{} is not a {}number from {} to {}", in_quotes(text),
                               std::is_integral_v<Number> ? "whole " : "", low, high));
}
template int number_within(std::string_view, int, int);
template double number_within(std::string_view, double, double);
template std::uint64_t number_within(std::string_view, std::uint64_t, std::uint64_t);

namespace {

using Type = SettingSpec::Type;
using Text = std::string_view;

void set_nodes(Settings& settings, Text value) {
  const auto nodes = number_within<std::uint64_t>(value, 0, 1'000'000'000'000);
  settings.analysis.limits.nodes = nodes == 0 ? std::nullopt : std::optional(nodes);
}

void set_jobs(Settings& settings, Text value) {
  const int jobs = number_within(value, 0, 1024);
  settings.pool.jobs = jobs == 0 ? platform::usable_cores() : jobs;
}

void set_scale(Settings& settings, Text value) {
  settings.rating.scale = parse_rating_scale(value);
  if (!settings.rating.scale && value != "auto")
    throw UsageError(in_quotes(value) + " is not auto, lichess, chess.com or fide");
}

template <RatingConversion RatingSettings::*Scale>
void set_slope(Settings& settings, Text value) {
  (settings.rating.*Scale).slope = number_within(value, 0.1, 10.0);
}

template <RatingConversion RatingSettings::*Scale>
void set_offset(Settings& settings, Text value) {
  (settings.rating.*Scale).offset = number_within(value, -3000.0, 3000.0);
}

constexpr auto kSpecs = std::to_array<SettingSpec>({
    {"engine.path", Type::Text, "--engine", "The UCI engine (default: find Stockfish)",
     [](Settings& s, Text v) { s.pool.engine.path = v; }},
    {"engine.depth", Type::Integer, "--depth", "The deepest that a position is searched (14)",
     [](Settings& s, Text v) { s.analysis.limits.depth = number_within(v, 1, 200); }},
    {"engine.multipv", Type::Integer, "--multipv", "Lines for each position; at least two are searched (2)",
     [](Settings& s, Text v) { s.analysis.limits.lines = std::max(2, number_within(v, 1, 256)); }},
    {"engine.nodes", Type::Integer, "--nodes", "A limit on the nodes of each search", set_nodes},
    {"engine.jobs", Type::Integer, "--jobs", "Engines or threads at once (default: one for each core)", set_jobs},
    {"engine.timeout", Type::Real, "--engine-timeout", "Seconds of silence after which an engine is restarted (15)",
     [](Settings& s, Text v) {
       s.pool.engine.patience = std::chrono::milliseconds(static_cast<int>(1000 * number_within(v, 0.05, 86400.0)));
     }},
    {"search.exact", Type::Boolean, "--exact", "Search every position once, to the full depth",
     [](Settings& s, Text v) { s.analysis.exact = v == "true"; }},
    {"search.effort", Type::Real, "--effort", "How readily a position in doubt is searched deeper (1)",
     [](Settings& s, Text v) { s.analysis.stopping.effort = number_within(v, 0.0, 100.0); }},
    {"search.trust_evals", Type::Boolean, "--trust-evals", "Let the file's own [%eval] say where the mistakes are",
     [](Settings& s, Text v) { s.trust_evals = v == "true"; }},
    {"search.only_move_gap", Type::Integer, "--only-move-gap", "Centipawns by which an only move leads (150)",
     [](Settings& s, Text v) { s.analysis.only_move.gap = number_within(v, 1, 999); }},
    {"search.tempting_moves", Type::Integer, "", "",
     [](Settings& s, Text v) { s.tempting.moves = number_within(v, 0, 10); }},
    {"search.tempting_depth", Type::Integer, "", "",
     [](Settings& s, Text v) { s.tempting.depth = number_within(v, 1, 200); }},
    {"cache.enabled", Type::Boolean, "--no-cache", "Neither read nor write the cache of searches",
     [](Settings& s, Text v) { s.use_cache = v == "true"; }},
    {"cache.path", Type::Text, "", "",
     [](Settings& s, Text v) { s.cache_file = v.empty() ? default_cache_file() : v; }},
    {"rating.default", Type::Integer, "", "",
     [](Settings& s, Text v) { s.rating.fallback = number_within(v, 100, 4000); }},
    {"rating.scale", Type::Text, "--rating-scale", "lichess, chess.com or fide (default: from the tags, else lichess)",
     set_scale},
    {"rating.chesscom_blitz_slope", Type::Real, "", "", set_slope<&RatingSettings::chesscom_blitz>},
    {"rating.chesscom_blitz_offset", Type::Real, "", "", set_offset<&RatingSettings::chesscom_blitz>},
    {"rating.chesscom_rapid_slope", Type::Real, "", "", set_slope<&RatingSettings::chesscom_rapid>},
    {"rating.chesscom_rapid_offset", Type::Real, "", "", set_offset<&RatingSettings::chesscom_rapid>},
    {"rating.fide_slope", Type::Real, "", "", set_slope<&RatingSettings::fide>},
    {"rating.fide_offset", Type::Real, "", "", set_offset<&RatingSettings::fide>},
});

void set_engine_option(Settings& settings, Text option, Text value) {
  if (equal_ignoring_case(option, "MultiPV")) throw UsageError("set the number of lines with --multipv");
  if (equal_ignoring_case(option, "UCI_Chess960"))
    throw UsageError("UCI_Chess960 is set for each game by its position");
  auto& options = settings.pool.options;
  std::erase_if(options, [&](const auto& entry) { return equal_ignoring_case(entry.first, option); });
  options.emplace(option, value);
}

void apply_entry(Settings& settings, const TomlEntry& entry) {
  constexpr Text kEngineOptions = "engine.options.";
  if (entry.key.starts_with(kEngineOptions) && entry.type) {
    return set_engine_option(settings, Text(entry.key).substr(kEngineOptions.size()), entry.value);
  }
  const auto* spec =
      std::find_if(kSpecs.begin(), kSpecs.end(), [&](const SettingSpec& s) { return s.key == entry.key; });
  if (spec == kSpecs.end()) throw UsageError("there is no such setting");
  if (entry.type != spec->type && (spec->type != Type::Real || entry.type != Type::Integer)) {
    constexpr std::array<Text, 4> kNames{"a whole number", "a number", "true or false", "text in quotes"};
    throw UsageError(fmt::format("it must be {}", kNames[static_cast<std::size_t>(spec->type)]));
  }
  spec->apply(settings, entry.value);
}

void apply_toml(Settings& settings, Text text, const std::string& origin) {
  for (const TomlEntry& entry : toml_entries(text, origin)) {
    try {
      apply_entry(settings, entry);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}:{}: {}: {}", origin, entry.line, printable(entry.key), error.what()));
    }
  }
}

std::filesystem::path user_settings_file() {
  const std::filesystem::path ours = std::filesystem::path("blindspot") / "config.toml";
  if (const char* folder = std::getenv("XDG_CONFIG_HOME"); folder != nullptr && folder[0] == '/') return folder / ours;
  if (const char* home = std::getenv("HOME")) return home / (".config" / ours);
  return {};
}

}  // namespace

std::span<const SettingSpec> setting_specs() { return kSpecs; }

Settings built_in_settings() {
  Settings settings;
  apply_toml(settings, *resource("default.toml"), "default.toml");
  return settings;
}

Settings load_settings(const SettingSources& sources) {
  Settings settings = built_in_settings();
  apply_toml(settings, sources.command_defaults, "defaults");
  std::error_code ignored;
  if (const auto own = user_settings_file(); std::filesystem::exists(own, ignored))
    apply_toml(settings, read_toml_file(own), own);
  if (!sources.profile.empty() && sources.profile != "default") {
    const auto profile = resource(sources.profile + ".toml");
    if (!profile) throw UsageError("--profile: " + in_quotes(sources.profile) + " is not quick, default or deep");
    apply_toml(settings, *profile, sources.profile);
  }
  apply_toml(settings, sources.config_text, sources.config_file);
  for (const auto& [spec, value] : sources.flags) {
    try {
      spec->apply(settings, value);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", spec->flag, error.what()));
    }
  }
  for (const Text option : sources.engine_options) {
    const auto equals = option.find('=');
    if (equals == Text::npos) throw UsageError("--engine-option: " + in_quotes(option) + " is not NAME=VALUE");
    set_engine_option(settings, trim(option.substr(0, equals)), trim(option.substr(equals + 1)));
  }
  if (settings.use_cache) settings.pool.cache_file = settings.cache_file;
  if (settings.analysis.exact) settings.tempting.moves = 0;
  settings.tempting.depth = std::min(settings.tempting.depth, settings.analysis.limits.depth);
  return settings;
}

}  // namespace blindspot
