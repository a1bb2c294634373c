#pragma once

#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

// What the pawns make of a position.
namespace blindspot::explain {

/// The rank counted from the side's own end, from 1 to 8.
inline int rank_for(Color side, Square square) { return index(square.seen_by(side).rank()) + 1; }
/// The file's squares before `square`, in the direction of the side's pawns.
Bitboard front_span(Square square, Color side);
inline Square queening_square(Square pawn, Color side) { return {pawn.file(), relative(side, Rank::Eighth)}; }

Bitboard passed_pawns(const Board& board, Color side);
Bitboard doubled_pawns(const Board& board, Color side);
Bitboard isolated_pawns(const Board& board, Color side);

/// No pawn of the side can ever attack the square, unless it first captures.
bool is_hole(const Board& board, Square square, Color side);
inline bool is_open(const Board& board, File file) { return !(board.pieces(Role::Pawn) & Bitboard(file)); }

/// On the a, b, c, g or h file, and on the first two ranks.
bool is_castled(const Board& board, Color side);
/// On the d, e or f file, and on the first two ranks.
bool is_uncastled(const Board& board, Color side);
/// The side's pawns on the king's file and those beside it, at most two ranks before it.
Bitboard pawn_cover(const Board& board, Color side);

}  // namespace blindspot::explain
