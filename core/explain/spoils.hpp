#pragma once

#include <optional>
#include <vector>

#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"

namespace blindspot::explain {

/// What one side has won between two positions, as players count it: even trades cancel out.
struct Spoils {
  std::vector<Role> won;
  std::vector<Role> given;
  bool exchange = false;         ///< a rook for a bishop or knight, which are then in neither list
  bool traded_minors = false;    ///< so that a knight or a bishop in the lists is just "a piece"
  std::optional<Role> promotes;  ///< a piece that it has made, and still has
};

Spoils spoils_of(const Position& before, const Position& after, Color side);

}  // namespace blindspot::explain
