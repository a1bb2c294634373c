#pragma once

#include <cstddef>
#include <optional>

#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/time_control.hpp"

namespace blindspot::inline chess {

/// What is known of the person to move.
struct Player {
  int rating = 1500;  ///< on Lichess's scale
  std::optional<TimeControl> time_control;
  std::optional<double> clock;  ///< seconds left

  Player rated(int other_rating) const { return {other_rating, time_control, clock}; }
};

/// Whoever is to play move `ply` (from 0) of the game, taken to have the given rating.
inline Player player_at(const Game& game, std::size_t ply, int rating) {
  return {rating, time_control_of(game), clock_before(game, ply)};
}

}  // namespace blindspot::inline chess
