#include "core/chess/legal_moves.hpp"

#include "core/chess/attacks.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {
namespace {

bool can_castle(const Position& position, Move move) {
  const Board& board = position.board();
  const Bitboard others = board.occupied() - move.from() - move.to();
  const Bitboard king_path = between(move.from(), move.destination()) | move.destination();
  const Bitboard rook_path = between(move.to(), move.rook_destination()) | move.rook_destination();
  if (others & (king_path | rook_path)) return false;
  for (const Square square : king_path | move.from()) {
    // In Chess960 the castling rook may be all that shields the king's destination.
    if (board.attackers(square, others) & board.pieces(!position.turn())) return false;
  }
  return true;
}

Bitboard pawn_targets(const Position& position, Square from) {
  const Color side = position.turn();
  const Bitboard empty = ~position.board().occupied();
  const Bitboard one_step = Bitboard(from).ahead(side) & empty;
  const Bitboard two_steps = one_step.ahead(side) & empty & Bitboard(relative(side, Rank::Fourth));
  Bitboard victims = position.board().pieces(!side);
  if (position.en_passant()) victims |= *position.en_passant();
  return one_step | two_steps | (pawn_attacks(side, from) & victims);
}

/// Calls `visit` for each legal move until it returns true, and tells whether it did.
template <class Visit>
bool find_move(const Position& position, Bitboard origins, Bitboard targets, Visit visit) {
  const Board& board = position.board();
  const Color side = position.turn();
  const Square king = board.king(side);
  // Out of check, only the king and pinned pieces can move illegally.
  const Bitboard doubtful = position.in_check() ? ~Bitboard() : board.shields(king, !side) | king;

  for (const Square from : board.pieces(side) & origins) {
    const Role role = board.role_on(from);
    const bool pawn = role == Role::Pawn;
    const Bitboard reach =
        pawn ? pawn_targets(position, from) : attacks({side, role}, from, board.occupied()) - board.pieces(side);
    for (const Square to : reach& targets) {
      const Move move(from, to, pawn && to == position.en_passant() ? Move::Kind::EnPassant : Move::Kind::Normal);
      if ((doubtful.contains(from) || move.is_en_passant()) && !position.keeps_king_safe(move)) continue;
      if (pawn && to.rank() == relative(side, Rank::Eighth)) {
        for (const Role promotion : {Role::Queen, Role::Rook, Role::Bishop, Role::Knight}) {
          if (visit(Move(from, to, promotion))) return true;
        }
      } else if (visit(move)) {
        return true;
      }
    }
  }
  if (!origins.contains(king)) return false;
  for (const Square rook : position.castling_rooks() & board.pieces(side) & targets) {
    const Move move(king, rook, Move::Kind::Castling);
    if (can_castle(position, move) && visit(move)) return true;
  }
  return false;
}

}  // namespace

std::vector<Move> legal_moves(const Position& position) { return legal_moves(position, ~Bitboard(), ~Bitboard()); }

std::vector<Move> legal_moves(const Position& position, Bitboard origins, Bitboard targets) {
  std::vector<Move> moves;
  if (targets.several()) moves.reserve(48);
  find_move(position, origins, targets, [&](Move move) {
    moves.push_back(move);
    return false;
  });
  return moves;
}

bool has_legal_move(const Position& position) {
  const Bitboard king = position.board().king(position.turn());
  const auto any = [](Move) { return true; };
  // The king first: this is mostly asked of positions in check.
  return find_move(position, king, ~Bitboard(), any) || find_move(position, ~king, ~Bitboard(), any);
}

bool is_legal(const Position& position, Move move) {
  return find_move(position, move.from(), move.to(), [&](Move found) { return found == move; });
}

std::optional<Move> mating_move(const Position& position) {
  const Board& board = position.board();
  const Color side = position.turn();
  const Square king = board.king(!side);
  const Bitboard ours = board.pieces(side);
  const Bitboard pawns = board.pieces(side, Role::Pawn);
  std::optional<Move> mate;
  const auto mates = [&](Move move) {
    if (is_checkmate(position.after(move))) mate = move;
    return mate.has_value();
  };

  // These may give check wherever they go: by uncovering a line, promoting, taking en passant or castling.
  Bitboard unusual = (board.shields(king, side) & ours) | (pawns & Bitboard(relative(side, Rank::Seventh)));
  if (position.en_passant()) unusual |= pawns;
  if (position.castling_rooks() & ours &&
      rook_attacks(king, board.occupied() - board.king(side)) & Bitboard(relative(side, Rank::First)))
    unusual |= board.king(side);
  if (unusual && find_move(position, unusual, ~Bitboard(), mates)) return mate;

  for (const Role role : {Role::Queen, Role::Rook, Role::Bishop, Role::Knight}) {
    const Bitboard checking = attacks({side, role}, king, board.occupied()) - ours;
    for (const Square from : board.pieces(side, role) - unusual) {
      if (attacks({side, role}, from, board.occupied()) & checking && find_move(position, from, checking, mates))
        return mate;
    }
  }
  if (const Bitboard checking = pawn_attacks(!side, king) - ours;
      checking & (pawns.ahead(side) | pawns.ahead(side).ahead(side) | pawn_attacks(side, pawns)))
    find_move(position, pawns - unusual, checking, mates);
  return mate;
}

}  // namespace blindspot::inline chess
