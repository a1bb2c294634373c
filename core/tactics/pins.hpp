#pragma once

#include <cstddef>

#include "core/tactics/playout.hpp"

namespace blindspot::tactics {

/// What the pins on the opponent's men do after one of the solver's moves.
struct PinEffects {
  PinEffects(const Playout& play, std::size_t step);

  bool any_pinned = false;       ///< against the king
  bool stops_capture = false;    ///< a man pinned to the king could otherwise take something worth taking
  bool stops_recapture = false;  ///< and that is the piece which has just moved
  bool stops_escape = false;     ///< it is attacked along the pin, and could otherwise get away
  bool stops_defence = false;    ///< it could otherwise take or block the checking piece
  /// The move attacks, with something lesser, a piece that is pinned to any greater one; the next move takes it.
  bool piles_up = false;
};

inline bool exploits_pin(const Playout& play, std::size_t step) {
  const PinEffects pins(play, step);
  return pins.stops_capture || pins.stops_escape || pins.piles_up;
}

}  // namespace blindspot::tactics
