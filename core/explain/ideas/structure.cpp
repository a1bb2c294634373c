#include "core/explain/ideas/structure.hpp"

#include "core/chess/attacks.hpp"

namespace blindspot::explain {
namespace {

template <class Test>
Bitboard pawns_that(const Board& board, Color side, Test test) {
  Bitboard found;
  for (const Square pawn : board.pieces(side, Role::Pawn)) {
    if (test(pawn)) found |= pawn;
  }
  return found;
}

}  // namespace

Bitboard front_span(Square square, Color side) {
  Bitboard span;
  for (Bitboard step = Bitboard(square).ahead(side); step; step = step.ahead(side)) span |= step;
  return span;
}

Bitboard passed_pawns(const Board& board, Color side) {
  return pawns_that(board, side, [&](Square pawn) {
    const Bitboard span = front_span(pawn, side);
    return !(span & board.pieces(Role::Pawn)) && !(span.beside() & board.pieces(!side, Role::Pawn));
  });
}

Bitboard doubled_pawns(const Board& board, Color side) {
  return pawns_that(board, side,
                    [&](Square pawn) { return (board.pieces(side, Role::Pawn) & Bitboard(pawn.file())).several(); });
}

Bitboard isolated_pawns(const Board& board, Color side) {
  return pawns_that(board, side,
                    [&](Square pawn) { return !(board.pieces(side, Role::Pawn) & Bitboard(pawn.file()).beside()); });
}

bool is_hole(const Board& board, Square square, Color side) {
  return !(front_span(square, !side).beside() & board.pieces(side, Role::Pawn));
}

bool is_castled(const Board& board, Color side) {
  const Square king = board.king(side);
  return rank_for(side, king) <= 2 && (king.file() <= File::C || king.file() >= File::G);
}

bool is_uncastled(const Board& board, Color side) {
  return rank_for(side, board.king(side)) <= 2 && !is_castled(board, side);
}

Bitboard pawn_cover(const Board& board, Color side) {
  const Bitboard king = board.king(side);
  const Bitboard row = king | king.beside();
  return (row | row.ahead(side) | row.ahead(side).ahead(side)) & board.pieces(side, Role::Pawn);
}

}  // namespace blindspot::explain
