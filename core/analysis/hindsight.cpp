#include "core/analysis/hindsight.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::analysis {
namespace {

bool is_overruled(const Iteration& before, const Line& played, const Iteration& after) {
  // The human models read the shallow iterations, which must not depend on the move played.
  if (before.depth <= StoppingRule::kLeastDepth) return false;
  if (after.depth < before.depth && !played.score.mate()) return false;
  const double lost = drop(before.best().score, played.score);
  return lost <= -kSurprise || (lost >= kSurprise && played.move() == before.best().move());
}

}  // namespace

bool correct_with_hindsight(const History& game, std::span<Search> searches, SearchLimits limits,
                            Evaluator& evaluator) {
  bool has_changed = false;
  for (std::size_t ply = game.plies(); ply-- > 0;) {
    const Move move = game.moves()[ply];
    if (move.is_null() || searches[ply + 1].iterations.empty()) continue;
    Iteration& before = searches[ply].iterations.back();
    const Iteration& after = searches[ply + 1].deepest();
    Line played{after.best().score.one_move_earlier(), after.best().pv};
    played.pv.insert(played.pv.begin(), move);
    // An engine counts on a draw being claimed, and then plays on.
    if (!is_overruled(before, played, after) || game.first(ply + 1).can_claim_draw()) continue;

    std::vector<Line> lines = before.lines;
    if (move == before.best().move() && lines.size() > 1) {
      // Other moves may now belong among the lines.
      limits.depth = before.depth;
      SearchRequest others{game.first(ply), limits};
      others.among = legal_moves(others.history.current());
      std::erase(others.among, move);
      const Search search = evaluator.search(others);
      searches[ply].nodes_spent += search.nodes_spent;
      lines = search.deepest().lines;
    }
    std::erase_if(lines, [&](const Line& line) { return line.move() == move; });
    lines.insert(std::find_if(lines.begin(), lines.end(), [&](const Line& line) { return line.score < played.score; }),
                 played);
    lines.resize(std::min(lines.size(), before.lines.size()));
    before.lines = std::move(lines);
    has_changed = true;
  }
  return has_changed;
}

}  // namespace blindspot::analysis
