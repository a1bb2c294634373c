#pragma once

#include <optional>
#include <vector>

#include "core/analysis/only_move.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/forecaster.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::api {

/// What is known of one position, and of what people do there.
struct PositionReport {
  History history;
  Player player;
  /// Empty before the first is whole, and if the game is over. The last has the proofs of mates and endings.
  std::vector<analysis::Iteration> iterations;
  bool restricted = false;  ///< by searchmoves, so that the best line need not be the best move
  bool only_move = false;
  human::PositionForecast forecast;  ///< without moves if the game is over
  std::optional<review::MoveReview> last_move;
  /// The move with which the engine ended its search, if that is not the best line's: it was stopped within an
  /// iteration, or told to play weakly.
  std::optional<Move> other_choice;
  /// The move that would be named first, with the short mate that it allows and another move avoids.
  std::optional<analysis::Line> refuted;
};

/// `last_move` and `other_choice` are left to the caller.
PositionReport report_on(const History& history, const Player& player, analysis::Iterations iterations, bool restricted,
                         analysis::OnlyMoveRule rule, const human::HumanModels& models);

}  // namespace blindspot::api
