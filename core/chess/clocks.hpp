#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/time_control.hpp"

// The players' clocks, from `[%clk]`, `[%emt]` and chess.com's `[%timestamp]`. All times are seconds.
namespace blindspot::inline chess {

/// The game's, unless that side went berserk on Lichess: then it has half the time, and no increment.
std::optional<TimeControl> time_control_for(const Game& game, Color side);

/// The mover's clock before move `ply` (from 0), as of that player's move before.
std::optional<double> clock_before(const Game& game, std::size_t ply);

struct MoveClock {
  std::optional<double> before;
  std::optional<double> after;
  std::optional<double> spent;  ///< unknown where the clock gained time, as when a new period begins
};

struct GameClocks {
  explicit GameClocks(const Game& game);

  /// From the tag, or else as far as the clocks themselves show it.
  ByColor<std::optional<TimeControl>> controls;
  std::vector<MoveClock> moves;
};

}  // namespace blindspot::inline chess
