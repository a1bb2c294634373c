#include "core/tactics/playout.hpp"

#include <cstddef>

#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::tactics {

PlayedMove::PlayedMove(const Position& position, Move played)
    : before(position),
      move(played),
      after(position.after(played)),
      role(position.board().role_on(played.from())),
      victim(position.victim(played)),
      checks(after.in_check()) {}

Playout::Playout(const Puzzle& puzzle) : us(puzzle.position().turn()) {
  const History last = puzzle.history.last(1);
  if (last.plies() == 1 && !last.moves()[0].is_null()) lead_in.emplace(last.start(), last.moves()[0]);
  Position position = puzzle.position();
  for (std::size_t ply = 0; ply < 2 * puzzle.solver_moves() - 1; ++ply) {
    position = (ply % 2 == 0 ? ours : theirs).emplace_back(position, puzzle.solution[ply]).after;
  }
  mates = is_checkmate(position);
}

bool is_loose(const Board& board, Square square) {
  const Color owner = board.at(square)->color;
  const Bitboard sliders = board.attackers(square, !owner) & (board.diagonal_sliders() | board.straight_sliders());
  for (const Square slider : sliders) {
    if (board.attackers(square, board.occupied() - slider) & board.pieces(owner)) return false;
  }
  return !board.attackers(square, owner);
}

bool is_en_prise(const Board& board, Square square) {
  const Piece piece = *board.at(square);
  const Bitboard attackers = board.attackers(square, !piece.color);
  for (const Square attacker : attackers) {
    if (value(board.role_on(attacker)) < value(piece.role)) return true;
  }
  return attackers && is_loose(board, square);
}

}  // namespace blindspot::tactics
