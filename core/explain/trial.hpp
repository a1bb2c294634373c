#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/chess/board.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/explain/searcher.hpp"

// An idea is the reason for a score only if the score goes back when the idea is taken away. Puri and others test
// pieces in this way in "Explain Your Move".
namespace blindspot::explain {

/// A way to take an idea away from the side that has it. One with nothing set shows nothing.
struct Trial {
  /// The line ends in a mate or a draw, or the two moves differ in nothing else.
  bool is_decisive = false;
  /// The material to hand back, which needs no search.
  int pawns = 0;
  /// A position to search, and the moves to choose from; empty for all.
  std::optional<History> history;
  std::vector<Move> among;
  /// Fewer of those, for a second search if the first shows too little: other moves may have the same idea.
  std::vector<Move> among_fewer;
  /// The position from which that one was made by a pass or by moving men. A short search may not see the idea even
  /// there.
  std::optional<History> control;
};

/// The side to move may not play the moves that fit.
Trial forbidding(const History& history, const std::function<bool(Move)>& fits);
/// The side to move passes.
Trial passing(const History& history);
/// The men stand otherwise. Rights to castle go with the king or rook that is moved.
Trial rearranging(const History& history, const Board& board);
/// The men on these squares are taken off.
Trial lifting(const History& history, Bitboard squares);
/// One man stands on another square, which must be empty.
Trial shifting(const History& history, Square from, Square to);

/// What a trial is measured against.
struct Stake {
  Color side;             ///< that has the idea
  analysis::Score score;  ///< theirs, with it
  double loss;            ///< the Win% points that are to be explained
};

/// From this share of the loss on, an idea is the whole reason, as far as short searches can tell.
inline constexpr double kWholeReason = 0.7;
/// Below this share it is no reason.
inline constexpr double kLeastReason = 0.35;

/// The share of the loss, from 0 to 1, that comes back without the idea.
double share_of_loss(const Trial& trial, const Stake& stake, const Searcher& searcher);

}  // namespace blindspot::explain
