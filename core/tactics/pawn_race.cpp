#include "core/tactics/pawn_race.hpp"

#include <algorithm>

#include "core/chess/attacks.hpp"

namespace blindspot::tactics {
namespace {

constexpr int kNeverQueens = 100;

Bitboard knight_jumps(Bitboard knights) {
  Bitboard reach;
  for (const Square knight : knights) reach |= knight_attacks(knight);
  return reach;
}

bool is_caught(const Position& position, Color side, Square pawn, int steps) {
  const Board& board = position.board();
  const Square queening(pawn.file(), relative(side, Rank::Eighth));
  const int spare = position.turn() == side ? 0 : 1;
  if (distance(board.king(!side), queening) <= steps + spare) return true;
  Bitboard knights = board.pieces(!side, Role::Knight);
  if (spare > 0) knights |= knight_jumps(knights);
  if (knights.contains(pawn)) return true;
  while (knights && pawn != queening) {
    pawn = pawn.ahead(side);
    knights |= knight_jumps(knights);
    if (knights.contains(pawn)) return true;
  }
  return false;
}

/// Until the first pawn of `side` that cannot be caught becomes a queen.
int plies_to_queen(const Position& position, Color side) {
  const Board& board = position.board();
  if (board.pieces(!side) & (board.diagonal_sliders() | board.straight_sliders())) return kNeverQueens;
  int fewest = kNeverQueens;
  for (const Square pawn : board.pieces(side, Role::Pawn)) {
    const Square queening(pawn.file(), relative(side, Rank::Eighth));
    const Bitboard path = between(pawn, queening) | queening;
    if ((path & board.occupied()) || (path.beside() & board.pieces(!side, Role::Pawn))) continue;
    const int steps = std::min(path.count(), 5);  // the first may be a double step
    if (!is_caught(position, side, pawn, steps))
      fewest = std::min(fewest, 2 * steps - (position.turn() == side ? 1 : 0));
  }
  return fewest;
}

}  // namespace

int pawn_race(const Position& position) {
  const int ours = plies_to_queen(position, position.turn());
  const int theirs = plies_to_queen(position, !position.turn());
  return ours + 2 < theirs ? 1 : theirs + 2 < ours ? -1 : 0;
}

}  // namespace blindspot::tactics
