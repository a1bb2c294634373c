#pragma once

#include <vector>

#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"

namespace blindspot::explain {

/// What one side has won between two positions, as players count it: even trades cancel out.
struct Spoils {
  std::vector<Role> won;
  std::vector<Role> given;
  bool exchange = false;  ///< a rook for a bishop or knight, which are then in neither list
  bool promotes = false;  ///< it has made a queen that is still on the board
};

Spoils spoils_of(const Position& before, const Position& after, Color side);

}  // namespace blindspot::explain
