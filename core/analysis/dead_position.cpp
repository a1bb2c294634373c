#include "core/analysis/dead_position.hpp"

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"

namespace blindspot::analysis {
namespace {

Bitboard guarded_by_pawns(const Board& board, Color side) {
  Bitboard guarded;
  for (const Square pawn : board.pieces(side, Role::Pawn)) guarded |= pawn_attacks(side, pawn);
  return guarded;
}

/// Whether the side could ever move a pawn or take one, if all pawns stay where they are until then.
bool can_break_the_lock(const Board& board, Color side) {
  const Bitboard ours = board.pieces(side, Role::Pawn);
  const Bitboard theirs = board.pieces(!side, Role::Pawn);
  if (guarded_by_pawns(board, side) & theirs) return true;
  for (const Square pawn : ours) {
    const Square ahead(pawn.file(), static_cast<Rank>(index(pawn.rank()) + (side == Color::White ? 1 : -1)));
    if (!(ours | theirs).contains(ahead)) return true;
  }
  const Bitboard barred = ours | guarded_by_pawns(board, !side);
  Bitboard reached(board.king(side));
  for (Bitboard before; reached != before;) {
    before = reached;
    for (const Square square : before) reached |= king_attacks(square) - barred;
  }
  return static_cast<bool>(reached & theirs);
}

}  // namespace

bool is_dead(const Position& position) {
  if (position.insufficient_material()) return true;
  const Board& board = position.board();
  if (board.occupied() != (board.pieces(Role::Pawn) | board.pieces(Role::King)) || position.en_passant() ||
      position.in_check())
    return false;
  return !can_break_the_lock(board, Color::White) && !can_break_the_lock(board, Color::Black);
}

}  // namespace blindspot::analysis
