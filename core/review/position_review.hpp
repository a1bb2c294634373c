#pragma once

#include <optional>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/explain/explained_line.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"
#include "core/review/move_review.hpp"
#include "core/review/review.hpp"
#include "core/review/trap.hpp"

namespace blindspot::review {

/// All that Blindspot has to say of one position.
struct PositionReview {
  History history;
  analysis::Iteration search;  ///< without lines if the game is over
  bool only_move = false;
  Peers peers;  ///< the forecast has every legal move, and the best one's miss chance
  explain::ExplainedLine best;
  std::optional<Trap> trap;
  std::optional<MoveReview> tried;

  bool is_over() const { return search.lines.empty(); }
};

/// Searches to the full depth. With `tried`, which must be legal, the lines are those of its verdict instead.
PositionReview review_position(const History& history, std::optional<Move> tried, const human::Rating& rating,
                               const ReviewOptions& options, const human::HumanModels& models,
                               analysis::Evaluator& evaluator);

}  // namespace blindspot::review
