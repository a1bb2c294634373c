#include "core/study/repertoire/move_check.hpp"

#include <algorithm>
#include <cstddef>

#include "core/analysis/judgement.hpp"

namespace blindspot::study {

double CheckedMoves::loss_of(const analysis::Line& line) const {
  return line.move() == best.move() ? 0 : std::max(0.0, analysis::drop(best.score, line.score));
}

std::vector<CheckedMoves> check_moves(std::span<const MovesToCheck> positions, analysis::SearchLimits limits,
                                      analysis::Evaluator& evaluator) {
  std::vector<analysis::SearchRequest> requests;
  for (const auto& [history, moves] : positions) {
    limits.lines = 1;
    requests.push_back({history, limits});
    limits.lines = static_cast<int>(moves.size());
    requests.push_back({history, limits, moves});
  }
  const auto searches = evaluator.search_all(requests);
  std::vector<CheckedMoves> checked;
  for (std::size_t at = 0; at < searches.size(); at += 2)
    checked.push_back({searches[at].deepest().best(), searches[at + 1].deepest().lines});
  return checked;
}

analysis::SearchLimits first_look(analysis::SearchLimits limits) {
  constexpr int kDepth = 10;
  limits.depth = std::min(limits.depth, kDepth);
  return limits;
}

}  // namespace blindspot::study
