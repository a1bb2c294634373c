#include "core/formats/game_filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <tuple>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/names.hpp"

namespace blindspot::formats {
namespace {

std::string time_of(const Game& game) {
  if (const auto date = sortable_date(game.tag("UTCDate"))) return *date + std::string(game.tag("UTCTime"));
  return date_of(game).value_or("");
}

}  // namespace

ByColor<bool> GameFilter::sides(const Game& game) const {
  ByColor<bool> wanted;
  for (const Color side : kColors) {
    const auto plays = [&](const std::string& alias) { return fold_case(alias) == fold_case(player_name(game, side)); };
    wanted[side] = players.empty() || std::any_of(players.begin(), players.end(), plays);
  }
  return wanted;
}

bool GameFilter::admits(const Game& game) const {
  if (sides(game) == ByColor<bool>{} || (since && date_of(game) < since)) return false;
  if (speeds.empty()) return true;
  const auto played_at = speed(game);
  return played_at && speeds.contains(*played_at);
}

void GameSurvey::add(std::size_t index, const Game& game, std::size_t plies) {
  if (!filter_.players.empty()) {
    for (const Color side : kColors) ++games_by_name_[std::string(player_name(game, side))];
  }
  if (filter_.admits(game)) admitted_.push_back({index, plies, filter_.last ? time_of(game) : ""});
}

void GameSurvey::check_players() const {
  const auto occurs = [&](const std::string& alias) {
    return std::any_of(games_by_name_.begin(), games_by_name_.end(),
                       [&](const auto& entry) { return fold_case(entry.first) == fold_case(alias); });
  };
  if (filter_.one_name_suffices && std::any_of(filter_.players.begin(), filter_.players.end(), occurs)) return;
  for (const std::string& alias : filter_.players) {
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
  if (filter_.last && entries.size() > *filter_.last) {
    // Within a day the file's order decides. Lichess exports the newest game first, most others the oldest.
    if (entries.front().time > entries.back().time) std::reverse(entries.begin(), entries.end());
    std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.time < b.time; });
    entries.erase(entries.begin(), entries.end() - static_cast<std::ptrdiff_t>(*filter_.last));
  }
  std::map<std::size_t, std::size_t> plies;
  for (const Entry& entry : entries) plies.emplace(entry.index, entry.plies);
  while (filter_.first && plies.size() > *filter_.first) plies.erase(std::prev(plies.end()));
  return plies;
}

}  // namespace blindspot::formats
