#pragma once

#include <optional>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

namespace blindspot::explain {

/// The few single-line searches that are made to explain a move.
class Searcher {
 public:
  /// One that finds nothing, for a caller with no engine to spare.
  Searcher() = default;
  /// No search goes beyond the depth and the nodes of `limits`.
  Searcher(analysis::Evaluator& evaluator, analysis::SearchLimits limits) : evaluator_(&evaluator), limits_(limits) {}

  /// Absent without an engine, and if there is no legal move.
  std::optional<analysis::Line> best_line(const History& history, int depth, std::vector<Move> among = {}) const;

  /// The same with no engine, if `is_wanted` is false.
  Searcher only_if(bool is_wanted) const { return is_wanted ? *this : Searcher(); }

 private:
  analysis::Evaluator* evaluator_ = nullptr;
  analysis::SearchLimits limits_;
};

}  // namespace blindspot::explain
