#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/time_control.hpp"

namespace blindspot::inline chess {

/// What is known of the person to move.
struct Player {
  int rating = 1500;  ///< on Lichess's scale
  std::optional<TimeControl> time_control;
  std::optional<double> clock;  ///< seconds left
  /// The rating is from Lichess's first years, when its pool was small and a number meant another strength.
  bool early_pool = false;

  Player rated(int other_rating) const { return {other_rating, time_control, clock, early_pool}; }
  friend bool operator==(const Player&, const Player&) = default;
};

/// Whether a game with these tags was played on Lichess before 2015.
bool is_from_early_pool(std::string_view site, std::string_view date);

/// Whoever is to play move `ply` (from 0) of the game, taken to have the given rating.
Player player_at(const Game& game, std::size_t ply, int rating);

}  // namespace blindspot::inline chess
