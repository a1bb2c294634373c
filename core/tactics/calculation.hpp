#pragma once

#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

// A person's kind of calculation: forcing lines only, judged by material, pawn races and mate.
namespace blindspot::tactics {

/// What a move comes to, as far as one has looked.
struct Calculation {
  /// Mate is worth this, less a point for each ply before it.
  static constexpr int kMate = 100;

  int gain = 0;    ///< in pawns, against the position before the move
  int threat = 0;  ///< the gain if the opponent passed; `gain` after a check, and at depth 0
  Move reply;      ///< null if any quiet move will do
  Move follow_up;  ///< likewise

  bool mates() const { return gain > kMate / 2; }
  bool is_mated() const { return gain < -kMate / 2; }
};

/// At depth 0, only sound captures follow the move. Each further depth allows one more check, capture, threat or
/// answer to a threat, the opponent's first. Getting out of check is free. `move` may be null, except in check.
Calculation calculate(const Position& position, Move move, int depth);

/// Whether the move gains more than `gain`, which is much quicker to tell.
bool gains_more(const Position& position, Move move, int depth, int gain);

}  // namespace blindspot::tactics
