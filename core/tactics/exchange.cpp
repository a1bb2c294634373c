#include "core/tactics/exchange.hpp"

#include <algorithm>

#include "core/chess/bitboard.hpp"

namespace blindspot::tactics {
namespace {

int gain_from_taking(const Board& board, Square target, int prize, Color side, Bitboard remaining) {
  const Bitboard attackers = board.attackers(target, remaining) & remaining & board.pieces(side);
  if (!attackers) return 0;
  for (const Role role : kRoles) {
    if (const Bitboard takers = attackers & board.pieces(role)) {
      return std::max(0, prize - gain_from_taking(board, target, value(role), !side, remaining - takers.first()));
    }
  }
  return 0;
}

}  // namespace

int capture_gain(const Board& board, Square target, Color side) {
  return gain_from_taking(board, target, value(board.role_on(target)), side, board.occupied());
}

int exchange_value(const Position& position, Move move) {
  if (move.is_null() || move.is_castling()) return 0;
  const Board& board = position.board();
  const Role role = board.role_on(move.from());
  const Role arrives_as = move.promotion().value_or(role);
  const auto victim = position.victim(move);
  const Bitboard remaining = board.occupied() - move.from() - move.victim_square();
  return (victim ? value(*victim) : 0) + value(arrives_as) - value(role) -
         gain_from_taking(board, move.to(), value(arrives_as), !position.turn(), remaining);
}

}  // namespace blindspot::tactics
