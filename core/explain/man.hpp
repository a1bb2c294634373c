#pragma once

#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::explain {

/// A piece or a pawn, where it stands.
struct Man {
  Role role;
  Square square;
  friend bool operator==(Man, Man) = default;
};

/// The square must be occupied.
inline Man man_on(const Board& board, Square square) { return {board.role_on(square), square}; }

}  // namespace blindspot::explain
