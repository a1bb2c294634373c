#include "core/explain/ideas/piece_play.hpp"

#include <algorithm>
#include <map>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/playout.hpp"

namespace blindspot::explain {

Bitboard reach_of(const Board& board, Square square) { return attacks(*board.at(square), square, board.occupied()); }

int mobility(const Board& board, Square square) {
  const Color side = board.at(square)->color;
  return (reach_of(board, square) - board.pieces(side) - pawn_attacks(!side, board.pieces(!side, Role::Pawn))).count();
}

Bitboard officers(const Board& board, Color side) {
  return board.pieces(side) - board.pieces(Role::Pawn) - board.pieces(Role::King);
}

int distance_to_centre(Square square) {
  const auto off = [](int line) { return std::max(3 - line, line - 4); };
  return std::max(off(index(square.file())), off(index(square.rank())));
}

bool is_ending(const Board& board) {
  return !board.pieces(Role::Queen) && (officers(board, Color::White) | officers(board, Color::Black)).count() <= 5;
}

bool is_pawn_ending(const Board& board) { return !officers(board, Color::White) && !officers(board, Color::Black); }

bool can_attack(const Board& board, Color side) {
  return officers(board, side).count() >= (board.pieces(side, Role::Queen) ? 2 : 4);
}

Bitboard king_attackers(const Board& board, Color side) {
  const Square king = board.king(!side);
  const Bitboard zone = king_attacks(king) | king;
  const Bitboard see_through = board.pieces(side) & (board.diagonal_sliders() | board.straight_sliders());
  Bitboard found;
  for (const Square piece : officers(board, side)) {
    if (attacks(*board.at(piece), piece, board.occupied() - see_through) & zone) found |= piece;
  }
  return found;
}

std::vector<Man> hanging_men(const Position& position) {
  if (position.in_check()) return {};
  const Position passed = position.after(Move());
  std::map<Square, int> gains;
  for (const Move capture : legal_moves(passed, ~Bitboard(), position.board().pieces(position.turn()))) {
    const int gain = tactics::exchange_value(passed, capture);
    if (gain > 0) gains[capture.to()] = std::max(gains[capture.to()], gain);
  }
  std::vector<Man> men;
  men.reserve(gains.size());
  for (const auto& [square, gain] : gains) men.push_back(man_on(position.board(), square));
  std::stable_sort(men.begin(), men.end(), [&](Man a, Man b) { return gains[a.square] > gains[b.square]; });
  return men;
}

bool has_no_retreat(const Position& position, Square square) {
  const Board& board = position.board();
  if (position.in_check() || tactics::capture_gain(board, square, !position.turn()) <= 0) return false;
  const auto escapes = legal_moves(position, square, ~Bitboard());
  return std::all_of(escapes.begin(), escapes.end(),
                     [&](Move escape) { return tactics::exchange_value(position, escape) < 0; });
}

std::optional<Man> pinned_to(const Board& board, Square square) {
  const Piece piece = *board.at(square);
  for (const Role role : {Role::King, Role::Queen, Role::Rook}) {
    if (value(role) <= value(piece.role)) break;
    for (const Square behind : board.pieces(piece.color, role)) {
      const Bitboard pinners = board.attackers(behind, board.occupied() - square) &
                               (board.attackers(square, !piece.color) - board.attackers(behind, !piece.color));
      if (!pinners) continue;
      const Role pinner = board.role_on(pinners.first());
      const bool can_take_pinner =
          reach_of(board, square).contains(pinners.first()) && value(pinner) >= value(piece.role);
      if (!can_take_pinner && (value(pinner) < value(role) || tactics::is_loose(board, behind)))
        return Man{role, behind};
    }
  }
  return std::nullopt;
}

}  // namespace blindspot::explain
