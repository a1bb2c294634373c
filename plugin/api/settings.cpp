#include "plugin/api/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <system_error>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/human/rating_scale.hpp"
#include "engine_bridge/cache/search_cache.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/os/system.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/api/toml_entries.hpp"

namespace blindspot::api {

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

void set_nodes(Config& settings, Text value) {
  const auto nodes = number_within<std::uint64_t>(value, 0, 1'000'000'000'000);
  settings.analysis.limits.nodes = nodes == 0 ? std::nullopt : std::optional(nodes);
}

void set_jobs(Config& settings, Text value) {
  const int jobs = number_within(value, 0, 1024);
  settings.pool.jobs = jobs == 0 ? os::usable_cores() : jobs;
}

void set_scale(Config& settings, Text value) {
  settings.rating.scale = human::parse_rating_scale(value);
  if (!settings.rating.scale && value != "auto")
    throw UsageError(in_quotes(value) + " is not auto, lichess, chess.com or fide");
}

template <human::RatingConversion human::RatingSettings::*Scale>
void set_slope(Config& settings, Text value) {
  (settings.rating.*Scale).slope = number_within(value, 0.1, 10.0);
}

template <human::RatingConversion human::RatingSettings::*Scale>
void set_offset(Config& settings, Text value) {
  (settings.rating.*Scale).offset = number_within(value, -3000.0, 3000.0);
}

constexpr auto kSpecs = std::to_array<SettingSpec>({
    {"engine.path", Type::Text, "--engine", "The UCI engine (default: find Stockfish)",
     [](Config& s, Text v) { s.pool.engine.path = v; }},
    {"engine.depth", Type::Integer, "--depth", "The deepest that a position is searched (14)",
     [](Config& s, Text v) { s.analysis.limits.depth = number_within(v, 1, 200); }},
    {"engine.multipv", Type::Integer, "--multipv", "Lines for each position; at least two are searched (2)",
     [](Config& s, Text v) { s.analysis.limits.lines = std::max(2, number_within(v, 1, 256)); }},
    {"engine.nodes", Type::Integer, "--nodes", "A limit on the nodes of each search", set_nodes},
    {"engine.jobs", Type::Integer, "--jobs", "Engines or threads at once (default: one for each core)", set_jobs},
    {"engine.timeout", Type::Real, "--engine-timeout", "Seconds of silence after which an engine is restarted (15)",
     [](Config& s, Text v) {
       s.pool.engine.patience = std::chrono::milliseconds(static_cast<int>(1000 * number_within(v, 0.05, 86400.0)));
     }},
    {"search.exact", Type::Boolean, "--exact", "Search every position once, to the full depth",
     [](Config& s, Text v) { s.analysis.exact = v == "true"; }},
    {"search.effort", Type::Real, "--effort", "How readily a position in doubt is searched deeper (1)",
     [](Config& s, Text v) { s.analysis.stopping.effort = number_within(v, 0.0, 100.0); }},
    {"search.trust_evals", Type::Boolean, "--trust-evals", "Let the file's own [%eval] say where the mistakes are",
     [](Config& s, Text v) { s.trust_evals = v == "true"; }},
    {"search.only_move_gap", Type::Integer, "--only-move-gap", "Centipawns by which an only move leads (150)",
     [](Config& s, Text v) { s.analysis.only_move.gap = number_within(v, 1, 999); }},
    {"search.tempting_moves", Type::Integer, "", "",
     [](Config& s, Text v) { s.tempting.moves = number_within(v, 0, 10); }},
    {"search.tempting_depth", Type::Integer, "", "",
     [](Config& s, Text v) { s.tempting.depth = number_within(v, 1, 200); }},
    {"cache.enabled", Type::Boolean, "--no-cache", "Neither read nor write the cache of searches",
     [](Config& s, Text v) { s.pool.cache.enabled = v == "true"; }},
    {"cache.path", Type::Text, "--cache-path", "Another file for the cache",
     [](Config& s, Text v) {
       s.pool.cache.file = v.empty() ? cache::default_cache_file() : std::filesystem::path(os::with_home(v));
     }},
    {"cache.megabytes", Type::Integer, "", "",
     [](Config& s, Text v) {
       s.pool.cache.most_bytes = 1'000'000 * number_within<std::uint64_t>(v, 1, 1'000'000'000);
     }},
    {"sites.lichess", Type::Text, "", "", [](Config& s, Text v) { s.sites.lichess = v; }},
    {"sites.chess_com", Type::Text, "", "", [](Config& s, Text v) { s.sites.chess_com = v; }},
    {"sites.contact", Type::Text, "", "", [](Config& s, Text v) { s.sites.contact = v; }},
    {"sites.lichess_token", Type::Text, "", "", [](Config& s, Text v) { s.sites.lichess_token = v; }},
    {"sites.proxy", Type::Text, "", "", [](Config& s, Text v) { s.sites.proxy = v; }},
    {"sites.timeout", Type::Integer, "", "", [](Config& s, Text v) { s.sites.timeout = number_within(v, 1, 86400); }},
    {"sites.pause", Type::Real, "", "", [](Config& s, Text v) { s.sites.pause = number_within(v, 0.0, 3600.0); }},
    {"rating.default", Type::Integer, "", "",
     [](Config& s, Text v) { s.rating.fallback = number_within(v, 100, 4000); }},
    {"rating.scale", Type::Text, "--rating-scale", "lichess, chess.com or fide (default: from the tags, else lichess)",
     set_scale},
    {"rating.chesscom_bullet_slope", Type::Real, "", "", set_slope<&human::RatingSettings::chesscom_bullet>},
    {"rating.chesscom_bullet_offset", Type::Real, "", "", set_offset<&human::RatingSettings::chesscom_bullet>},
    {"rating.chesscom_blitz_slope", Type::Real, "", "", set_slope<&human::RatingSettings::chesscom_blitz>},
    {"rating.chesscom_blitz_offset", Type::Real, "", "", set_offset<&human::RatingSettings::chesscom_blitz>},
    {"rating.chesscom_rapid_slope", Type::Real, "", "", set_slope<&human::RatingSettings::chesscom_rapid>},
    {"rating.chesscom_rapid_offset", Type::Real, "", "", set_offset<&human::RatingSettings::chesscom_rapid>},
    {"rating.fide_slope", Type::Real, "", "", set_slope<&human::RatingSettings::fide>},
    {"rating.fide_offset", Type::Real, "", "", set_offset<&human::RatingSettings::fide>},
});

void set_engine_option(Config& settings, Text option, Text value) {
  if (equal_ignoring_case(option, "MultiPV")) throw UsageError("set the number of lines with --multipv");
  if (equal_ignoring_case(option, "UCI_Chess960"))
    throw UsageError("UCI_Chess960 is set for each game by its position");
  auto& options = settings.pool.options;
  std::erase_if(options, [&](const auto& entry) { return equal_ignoring_case(entry.first, option); });
  options.emplace(option, value);
}

void apply_entry(Config& settings, const TomlEntry& entry) {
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

void apply_toml(Config& settings, Text text, const std::string& origin) {
  for (const TomlEntry& entry : toml_entries(text, origin)) {
    try {
      apply_entry(settings, entry);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}:{}: {}: {}", origin, entry.line, printable(entry.key), error.what()));
    }
  }
}

}  // namespace

void apply_preset(Config& settings, const std::string& name) {
  const auto profile = resource(name + ".toml");
  if (!profile) throw UsageError("--profile: " + in_quotes(name) + " is not quick, default or deep");
  for (const TomlEntry& entry : toml_entries(*profile, name)) {
    const bool is_of_search = entry.key == "engine.depth" || entry.key == "engine.multipv" ||
                              entry.key == "search.effort" || entry.key.starts_with("search.tempting");
    if (is_of_search) apply_entry(settings, entry);
  }
}

std::span<const SettingSpec> setting_specs() { return kSpecs; }

Config load_config(const SettingSources& sources) {
  Config settings;
  apply_toml(settings, sources.command_defaults, "defaults");
  std::error_code ignored;
  if (const auto own = os::settings_folder() / "config.toml";
      own.has_parent_path() && std::filesystem::exists(own, ignored))
    apply_toml(settings, read_toml_file(own.string()), own.string());
  if (!sources.preset.empty()) apply_preset(settings, sources.preset);
  // A command's own defaults are its default profile.
  if (sources.preset == "default") apply_toml(settings, sources.command_defaults, "defaults");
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
  return settings;
}

}  // namespace blindspot::api
