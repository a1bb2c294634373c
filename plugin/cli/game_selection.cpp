#include "plugin/cli/game_selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "core/formats/names.hpp"
#include "core/text.hpp"

namespace blindspot {
namespace {

constexpr int kMostGames = std::numeric_limits<int>::max();

std::string time_of(const Game& game) {
  if (const auto date = sortable_date(game.tag("UTCDate"))) return *date + std::string(game.tag("UTCTime"));
  return date_of(game).value_or("");
}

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

ByColor<bool> GameSelection::sides(const Game& game) const {
  ByColor<bool> wanted;
  for (const Color side : kColors) {
    const auto plays = [&](const std::string& alias) { return fold_case(alias) == fold_case(player_name(game, side)); };
    wanted[side] = players.empty() || std::any_of(players.begin(), players.end(), plays);
  }
  return wanted;
}

bool GameSelection::admits(const Game& game) const {
  if (sides(game) == ByColor<bool>{} || (since && date_of(game) < since)) return false;
  if (speeds.empty()) return true;
  const auto played_at = speed(game);
  return played_at && speeds.contains(*played_at);
}

void GameSurvey::add(std::size_t index, const Game& game, std::size_t plies) {
  if (!selection_.players.empty()) {
    for (const Color side : kColors) ++games_by_name_[std::string(player_name(game, side))];
  }
  if (selection_.admits(game)) admitted_.push_back({index, plies, selection_.last ? time_of(game) : ""});
}

void GameSurvey::check_players() const {
  const auto occurs = [&](const std::string& alias) {
    return std::any_of(games_by_name_.begin(), games_by_name_.end(),
                       [&](const auto& entry) { return fold_case(entry.first) == fold_case(alias); });
  };
  if (selection_.one_name_suffices && std::any_of(selection_.players.begin(), selection_.players.end(), occurs)) return;
  for (const std::string& alias : selection_.players) {
    if (occurs(alias)) continue;

    // Names that hold the one asked for come first, then the busiest.
    std::vector<std::tuple<bool, std::size_t, std::string>> ranked;
    for (const auto& [known, games] : games_by_name_) {
      if (!known.empty())
        ranked.emplace_back(fold_case(known).find(fold_case(alias)) != std::string::npos, games, known);
    }
    std::sort(ranked.rbegin(), ranked.rend());
    constexpr std::size_t kMostShown = 12;
    std::vector<std::string> shown;
    for (const auto& [similar, games, known] : std::span(ranked).first(std::min(ranked.size(), kMostShown))) {
      shown.push_back(fmt::format("{} ({})", in_quotes(known), games));
    }
    if (ranked.size() > kMostShown) shown.push_back(fmt::format("and {} more", ranked.size() - kMostShown));
    throw Error(fmt::format("nobody named {} plays in these games. Names found, with their games: {}", in_quotes(alias),
                            shown.empty() ? "none" : join(shown, ", ")));
  }
}

std::map<std::size_t, std::size_t> GameSurvey::chosen() const {
  std::vector<Entry> entries = admitted_;
  if (selection_.last && entries.size() > *selection_.last) {
    // Within a day the file's order decides. Lichess exports the newest game first, most others the oldest.
    if (entries.front().time > entries.back().time) std::reverse(entries.begin(), entries.end());
    std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.time < b.time; });
    entries.erase(entries.begin(), entries.end() - static_cast<std::ptrdiff_t>(*selection_.last));
  }
  std::map<std::size_t, std::size_t> plies;
  for (const Entry& entry : entries) plies.emplace(entry.index, entry.plies);
  while (selection_.first && plies.size() > *selection_.first) plies.erase(std::prev(plies.end()));
  return plies;
}

}  // namespace blindspot
