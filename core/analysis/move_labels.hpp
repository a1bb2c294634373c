#pragma once

#include <optional>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

namespace blindspot::analysis {

struct MoveLabels {
  std::optional<Judgement> judgement;
  bool only_move = false;
  bool missed = false;
  /// The mover had mate in at most three, and the move played does not keep to that pace.
  bool missed_mate = false;

  /// Whether there was something better that the mover should be shown.
  bool is_error() const { return judgement || missed || missed_mate; }
};

/// Whether the move leads to a position on one of the named opening lines.
bool is_book_move(const History& history, Move move);

/// The score after the last move of a game, for the side to move. `searched` is null after mate or stalemate.
Score score_by_the_rules(const History& history, const Line* searched);

/// The Win% points from which a move is marked: more than usual for a book move, and in a game that stays decided. Both
/// scores are the mover's.
double least_marked_loss(const History& history, Move move, Score best, Score played);

/// `after` is the next position's score, for the opponent. The best move never gets a judgement. An exact analysis
/// makes no allowance for a decided game, nor for the engine's scale.
MoveLabels label_move(const History& history, Move played, const Iteration& before, Score after,
                      const AnalysisOptions& options, MateLimits mate_limits);

}  // namespace blindspot::analysis
