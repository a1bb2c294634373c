#pragma once

#include "core/chess/board.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"

// Static exchanges: what a series of captures on one square wins, in pawns. Pins are not considered.
namespace blindspot::tactics {

/// What `side` gains by starting to capture the piece on `target`; 0 if it had better not.
int capture_gain(const Board& board, Square target, Color side);

/// What the mover gains by `move` once the captures on its square have ended. Negative for a sacrifice.
int exchange_value(const Position& position, Move move);

}  // namespace blindspot::tactics
