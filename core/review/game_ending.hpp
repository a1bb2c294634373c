#pragma once

#include <cstdint>
#include <string_view>

#include "core/chess/game.hpp"

namespace blindspot::review {

enum class GameEnding : std::uint8_t {
  Checkmate,
  Resignation,
  Time,  ///< a draw too, where the other side could not have mated
  Abandonment,
  Stalemate,
  Repetition,
  FiftyMoves,
  DeadPosition,
  Agreement,
  Unknown,  ///< there is a result, and nothing says how it came about
  Unfinished,
};

/// As in JSON: "fifty-moves".
std::string_view name(GameEnding ending);

/// By the last position, the result and the Termination tag.
GameEnding ending_of(const Game& game);

}  // namespace blindspot::review
