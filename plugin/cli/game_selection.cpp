#include "plugin/cli/game_selection.hpp"

#include <limits>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"

namespace blindspot::cli {
namespace {

constexpr int kMostGames = std::numeric_limits<int>::max();

Speed parse_speed(std::string_view text) {
  for (const Speed known : kSpeeds) {
    if (equal_ignoring_case(trim(text), name(known))) return known;
  }
  throw UsageError(in_quotes(text) + " is not bullet, blitz, rapid, classical or correspondence");
}

}  // namespace

Flag GameSelection::first_flag() { return number_flag("--first", "Only the first N games", 1, kMostGames, first); }

std::vector<Flag> GameSelection::flags() {
  std::vector<Flag> all{
      {"--player", Flag::Takes::OneEachTime, "NAME", "Only this person's games and moves; repeat it for aliases",
       [this](const std::string& text) { players.emplace_back(trim(text)); }},
      {"--since", Flag::Takes::One, "DATE", "Only games from this day on, such as 2025-03-01",
       [this](const std::string& text) {
         since = sortable_date(text);
         if (!since) throw UsageError(in_quotes(text) + " is not a date such as 2025-03-01");
       }},
      {"--speed", Flag::Takes::OneEachTime, "SPEED,...", "Only bullet, blitz, rapid, classical or correspondence games",
       [this](const std::string& text) {
         for (const auto word : split(text, ',')) speeds.insert(parse_speed(word));
       }},
      number_flag("--last", "Only the newest N games, by their dates", 1, kMostGames, last),
      first_flag()};
  for (Flag& flag : all) flag.group = "Choosing games";
  return all;
}

}  // namespace blindspot::cli
