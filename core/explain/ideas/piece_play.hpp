#pragma once

#include <optional>
#include <vector>

#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "core/explain/man.hpp"

// What pieces can do from where they stand.
namespace blindspot::explain {

/// What the man on the square attacks.
Bitboard reach_of(const Board& board, Square square);
/// The squares that it can go to and no enemy pawn attacks.
int mobility(const Board& board, Square square);
/// Knights, bishops, rooks and queens.
Bitboard officers(const Board& board, Color side);
inline bool is_minor(Role role) { return role == Role::Knight || role == Role::Bishop; }
/// King's moves to the four central squares.
int distance_to_centre(Square square);

/// No queens, and few enough pieces for the kings to come out.
bool is_ending(const Board& board);
bool is_pawn_ending(const Board& board);
/// Whether the side has the pieces with which to attack a king.
bool can_attack(const Board& board, Color side);
/// The side's pieces that bear on the enemy king or the squares next to it, if need be from behind one another.
Bitboard king_attackers(const Board& board, Color side);

/// The men of the side to move that the other side could win by capturing, the greatest gain first.
std::vector<Man> hanging_men(const Position& position);
/// Whether a man of the side to move is in danger, and would be lost on every square that it can go to.
bool has_no_retreat(const Position& position, Square square);
/// The greater man behind this one, to which a piece of the other side pins it.
std::optional<Man> pinned_to(const Board& board, Square square);

}  // namespace blindspot::explain
