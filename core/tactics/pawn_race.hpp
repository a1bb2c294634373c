#pragma once

#include "core/chess/position.hpp"

namespace blindspot::tactics {

/// For the side to move: 1 if it queens well before the other, with a pawn that cannot be caught; -1 if the other
/// does; else 0. Only a king and knights are ever taken to be too slow.
int pawn_race(const Position& position);

}  // namespace blindspot::tactics
