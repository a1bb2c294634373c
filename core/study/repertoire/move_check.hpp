#pragma once

#include <span>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

namespace blindspot::study {

/// Some moves of one position, to be weighed against the best at a first look. What is said of them needs a verdict.
struct MovesToCheck {
  History history;
  std::vector<Move> moves;  ///< not empty
};

struct CheckedMoves {
  analysis::Line best;
  std::vector<analysis::Line> lines;  ///< of the moves that were asked for, best first

  /// Null if the move was not asked for.
  const analysis::Line* line_of(Move move) const;
  /// Win% points.
  double loss_of(Move move) const;
};

/// One answer for each position, in order.
std::vector<CheckedMoves> check_moves(std::span<const MovesToCheck> positions, analysis::SearchLimits limits,
                                      analysis::Evaluator& evaluator);

/// Those that a first look does not clear, so that only they need a verdict.
std::vector<analysis::MoveToJudge> doubtful(std::span<const analysis::MoveToJudge> moves, analysis::SearchLimits limits,
                                            analysis::Evaluator& evaluator);

/// `limits`, but no deeper than a first look needs.
analysis::SearchLimits first_look(analysis::SearchLimits limits);

}  // namespace blindspot::study
