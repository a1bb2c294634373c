#include "plugin/cli/game_selection.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/time_control.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/sites/fetch.hpp"

namespace blindspot::cli {
namespace {

using formats::GameResult;

constexpr int kMostGames = std::numeric_limits<int>::max();

Speed parse_speed(std::string_view text) {
  for (const Speed known : kSpeeds) {
    if (equal_ignoring_case(trim(text), name(known))) return known;
  }
  throw UsageError(in_quotes(text) + " is not bullet, blitz, rapid, classical or correspondence");
}

Color parse_colour(std::string_view text) {
  for (const Color side : kColors) {
    if (equal_ignoring_case(text, name(side))) return side;
  }
  throw UsageError(in_quotes(text) + " is not white or black");
}

GameResult parse_result(std::string_view text) {
  const std::string word = formats::standard_result(trim(text)).value_or(to_lower(trim(text)));
  if (word == "win" || word == "won") return GameResult::Win;
  if (word == "loss" || word == "lost") return GameResult::Loss;
  if (word == "draw" || word == "1/2-1/2") return GameResult::Draw;
  if (word == "1-0") return GameResult::WhiteWins;
  if (word == "0-1") return GameResult::BlackWins;
  if (word == "*" || word == "unfinished") return GameResult::Unfinished;
  throw UsageError(in_quotes(text) + " is not win, loss, draw, 1-0, 0-1 or unfinished");
}

Date parse_date(const std::string& text) {
  auto date = Date::parse(text);
  if (!date) throw UsageError(in_quotes(text) + " is not a date such as 2025-03-01");
  if (date->is_ambiguous) throw UsageError(in_quotes(text) + " is ambiguous; write the year first, as in 2025-03-01");
  return std::move(*date);
}

}  // namespace

Flag GameSelection::first_flag() { return number_flag("--first", "Only the first N games", 1, kMostGames, first); }

std::vector<Flag> GameSelection::flags() {
  using Takes = Flag::Takes;
  std::vector<Flag> all{
      {"--player", Takes::OneEachTime, "NAME", "Only this person's games and moves; repeat it for aliases",
       [this](const std::string& text) { players.emplace_back(trim(text)); }},
      {"--opponent", Takes::OneEachTime, "NAME", "Only games against this person; repeat it for more",
       [this](const std::string& text) { opponents.emplace_back(trim(text)); }},
      {"--colour,--color", Takes::One, "white|black", "Only games in which the player had this colour",
       [this](const std::string& text) { colour = parse_colour(text); }},
      {"--result", Takes::OneEachTime, "RESULT,...", "Only the player's win, loss or draw; or 1-0, 0-1, unfinished",
       [this](const std::string& text) {
         for (const auto word : split(text, ',')) results.insert(parse_result(word));
       }},
      {"--opening", Takes::OneEachTime, "NAME",
       "Only this opening, by name or ECO code, such as Sicilian or B20-B99; repeat it for more",
       [this](const std::string& text) {
         if (!openings.add(text))
           throw UsageError("no opening has the English name or the ECO code " + in_quotes(text));
       }},
      {"--since", Takes::One, "DATE", "Only games from this day on, such as 2025-03-01",
       [this](const std::string& text) { since = parse_date(text).earliest; }},
      {"--until", Takes::One, "DATE", "Only games up to this day, month or year, which is included",
       [this](const std::string& text) { until = parse_date(text).latest; }},
      {"--speed", Takes::OneEachTime, "SPEED,...", "Only bullet, blitz, rapid, classical or correspondence games",
       [this](const std::string& text) {
         for (const auto word : split(text, ',')) speeds.insert(parse_speed(word));
       }},
      number_flag("--last", "Only the newest N games, by their dates", 1, kMostGames, last),
      first_flag()};
  for (Flag& flag : all) flag.group = "Choosing games";
  return all;
}

api::Job job_for_games(std::span<const std::string> files, const api::SettingSources& sources, Console& console) {
  api::Job job = console.job();
  if (std::none_of(files.begin(), files.end(), api::is_site_source)) return job;
  const api::Config config = api::load_config(sources);
  job.reading.sites = config.sites;
  if (!config.pool.cache.enabled) job.reading.sites.folder.clear();
  return job;
}

}  // namespace blindspot::cli
