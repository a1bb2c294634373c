#pragma once

#include <cstddef>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/spoils.hpp"

namespace blindspot::review {

/// Material that a side won in the moves of a game, and kept for some time.
struct Haul {
  Color side;
  std::size_t first;  ///< the ply of the first capture
  std::size_t last;   ///< and of the last
  int pawns;
  explain::Spoils spoils;
};

/// Each is worth two pawns or more. Single pawns add up to one.
std::vector<Haul> hauls_in(const History& game);

}  // namespace blindspot::review
