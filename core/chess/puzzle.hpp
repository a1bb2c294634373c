#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

namespace blindspot::inline chess {

/// A position, and the moves to find in it.
struct Puzzle {
  History history;             ///< the solver is to move; its last move, if it has one, is the opponent's
  std::vector<Move> solution;  ///< with the opponent's replies; empty for a bare position

  const Position& position() const { return history.current(); }
  std::size_t solver_moves() const { return (solution.size() + 1) / 2; }
  /// The game as it stands after so many plies of the solution.
  History after(std::size_t plies) const;
  /// With only the opponent's last move before it, as Lichess shows a puzzle.
  Puzzle on_its_own() const { return {history.last(1), solution}; }
};

/// Nine letters and digits that depend on the position alone, and never change. The first two are letters, so that no
/// spreadsheet takes it for a number.
std::string position_id(const Position& position);

}  // namespace blindspot::inline chess
