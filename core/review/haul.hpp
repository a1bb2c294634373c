#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/spoils.hpp"

namespace blindspot::review {

/// Material that a side won in the moves of a game, and kept for some time.
struct Haul {
  Color side;
  std::size_t first;  ///< the ply of the first capture
  std::size_t last;   ///< and of the greatest
  std::size_t end;    ///< the plies after which no trade is under way
  int pawns;
  explain::Spoils spoils;
};

/// Each is worth two pawns or more. Single pawns add up to one.
std::vector<Haul> hauls_in(const History& game);

/// The move of the game that brought a haul in.
struct Blow {
  std::size_t ply;
  explain::ExplainedLine line;  ///< as it was played; without an idea if the move simply takes
  /// What it won. Where that took several captures, the side's whole lead once the move at `settled` had ended them.
  explain::Spoils spoils;
  std::optional<std::size_t> settled;
};

/// Absent if several captures leave the side less than two pawns ahead.
std::optional<Blow> blow_behind(const Haul& haul, const History& game);

}  // namespace blindspot::review
