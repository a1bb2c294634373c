#include "core/explain/searcher.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/chess/legal_moves.hpp"

namespace blindspot::explain {

std::optional<analysis::Line> Searcher::best_line(const History& history, int depth, std::vector<Move> among) const {
  if (evaluator_ == nullptr || !has_legal_move(history.current())) return std::nullopt;
  return evaluator_->search({history, {std::min(depth, limits_.depth), 1, limits_.nodes}, std::move(among)})
      .deepest()
      .best();
}

}  // namespace blindspot::explain
