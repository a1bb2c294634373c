#include "core/study/repertoire/coverage.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "core/chess/legal_moves.hpp"
#include "core/chess/puzzle.hpp"

namespace blindspot::study {
namespace {

using Reached = std::map<std::string, Gap>;  // by position

void add_to(Reached& reached, History history, double chance) {
  const std::string id = position_id(history.current());
  const auto [place, is_new] = reached.try_emplace(id, Gap{history});
  if (chance > place->second.chance) place->second.history = std::move(history);
  place->second.chance += chance;
}

}  // namespace

std::vector<LikelyMove> Opposition::replies(const History& history) const {
  // The model counts as so many games.
  constexpr double kModelsWeight = 20;
  std::vector<LikelyMove> moves = likely_moves(record, history, crowd, player);
  double games = 0;
  for (const LikelyMove& likely : moves) games += static_cast<double>(likely.games);
  for (LikelyMove& likely : moves)
    likely.chance = (static_cast<double>(likely.games) + kModelsWeight * likely.chance) / (games + kModelsWeight);
  put_likeliest_first(moves);
  return moves;
}

Coverage coverage_of(const Repertoire& repertoire, const Opposition& opposition) {
  constexpr std::size_t kMostGaps = 12;
  Coverage coverage;
  Reached gaps;
  Reached reached;
  add_to(reached, {}, 1);
  double ended = 0;  // with the player's mate, which needs no more moves
  while (coverage.shares.size() < Coverage::kMoves) {
    Reached next;
    double covered = 0;
    for (const auto& [id, place] : reached) {
      const History& history = place.history;
      const std::vector<Move> own = repertoire.moves_at(history.current());
      if (!has_legal_move(history.current())) {
        if (history.current().turn() != repertoire.side()) ended += place.chance;
      } else if (history.current().turn() != repertoire.side()) {
        for (const LikelyMove& reply : opposition.replies(history))
          add_to(next, history.after(reply.move), place.chance * reply.chance);
      } else if (own.empty()) {
        add_to(gaps, history, place.chance);
      } else {
        covered += place.chance;
        const double all = 1 + kSecondChoice * static_cast<double>(own.size() - 1);
        for (const Move move : own)
          add_to(next, history.after(move), place.chance * (move == own[0] ? 1 : kSecondChoice) / all);
      }
    }
    if (reached.empty() || reached.begin()->second.history.current().turn() == repertoire.side())
      coverage.shares.push_back(covered + ended);
    reached = std::move(next);
  }
  for (auto& [id, gap] : gaps) coverage.gaps.push_back(std::move(gap));
  std::stable_sort(coverage.gaps.begin(), coverage.gaps.end(),
                   [](const Gap& a, const Gap& b) { return a.chance > b.chance; });
  coverage.gaps.resize(std::min(coverage.gaps.size(), kMostGaps));
  for (Gap& gap : coverage.gaps) gap.games = opposition.record.games_at(gap.history.current());
  return coverage;
}

}  // namespace blindspot::study
