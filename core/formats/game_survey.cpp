#include "core/formats/game_survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/game_filter.hpp"
#include "core/formats/names.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot::formats {
namespace {

/// The main line's, without playing them.
std::size_t count_plies(const PgnRecord& record) {
  std::size_t plies = 0;
  int depth = 0;
  for (const PgnToken& token : record.movetext) {
    if (token.kind == PgnToken::Kind::Open) ++depth;
    if (token.kind == PgnToken::Kind::Close) --depth;
    if (depth == 0 && token.kind == PgnToken::Kind::Move) ++plies;
  }
  return plies;
}

}  // namespace

Admission GameSurvey::add(std::size_t index, const PgnRecord& record) {
  const Game game{record.tags};
  if (!filter_.players.empty() || !filter_.opponents.empty()) {
    for (const Color side : kColors) ++games_by_name_[std::string(player_name(game, side))];
  }
  Admission admission = filter_.admit(record);
  if (!admission.is_admitted) return admission;
  admitted_.push_back({index, count_plies(record), filter_.last ? time_played(game) : ""});
  if (filter_.last && !date_of(game)) {
    const std::string written(written_date(game));
    admission.unclear = {admitted_.back().time.empty() ? "there is no date that can be read, so it counts as the oldest"
                                                       : "the date is ambiguous, and counts as the earlier day",
                         written};
  }
  return admission;
}

bool GameSurvey::occurs(const std::string& name) const {
  return std::any_of(games_by_name_.begin(), games_by_name_.end(),
                     [folded = fold_case(name)](const auto& entry) { return fold_case(entry.first) == folded; });
}

void GameSurvey::check_names() const {
  const auto& players = filter_.players;
  const bool has_one =
      std::any_of(players.begin(), players.end(), [&](const std::string& name) { return occurs(name); });
  if (!filter_.one_name_suffices || !has_one) {
    for (const std::string& alias : players) require(alias);
  }
  for (const std::string& opponent : filter_.opponents) require(opponent);
}

void GameSurvey::require(const std::string& name) const {
  if (occurs(name)) return;
  // Names that hold the one asked for come first, then the busiest.
  std::vector<std::tuple<bool, std::size_t, std::string>> ranked;
  for (const auto& [known, games] : games_by_name_) {
    if (!known.empty()) ranked.emplace_back(fold_case(known).find(fold_case(name)) != std::string::npos, games, known);
  }
  std::sort(ranked.rbegin(), ranked.rend());
  constexpr std::size_t kMostShown = 12;
  std::vector<std::string> shown;
  for (const auto& [similar, games, known] : std::span(ranked).first(std::min(ranked.size(), kMostShown))) {
    shown.push_back(fmt::format("{} ({})", in_quotes(known), games));
  }
  if (ranked.size() > kMostShown) shown.push_back(fmt::format("and {} more", ranked.size() - kMostShown));
  throw Error(fmt::format("nobody named {} plays in these games. Names found, with their games: {}", in_quotes(name),
                          shown.empty() ? "none" : join(shown, ", ")));
}

std::map<std::size_t, std::size_t> GameSurvey::chosen() const {
  std::vector<Entry> entries = admitted_;
  if (filter_.last && entries.size() > *filter_.last) {
    // At equal times the file's order decides. The sites export the newest game first, most others the oldest.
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
