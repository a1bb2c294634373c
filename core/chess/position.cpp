#include "core/chess/position.hpp"

#include <fmt/core.h>

#include <array>

#include "core/chess/attacks.hpp"

namespace blindspot::inline chess {
namespace {

Bitboard back_rank(Color side) { return Bitboard(relative(side, Rank::First)); }

/// At most one rook on each side of a king that is still on its back rank.
Bitboard possible_castling_rooks(const Setup& setup) {
  Bitboard kept;
  for (const Color side : kColors) {
    const Square king = setup.board.king(side);
    const Bitboard rooks = setup.castling_rooks & setup.board.pieces(side, Role::Rook) & back_rank(side);
    if (!rooks || !back_rank(side).contains(king)) continue;
    if (rooks.first() < king) kept |= rooks.first();
    if (rooks.last() > king) kept |= rooks.last();
  }
  return kept;
}

bool follows_double_step(const Setup& setup, Square target) {
  return target.rank() == relative(setup.turn, Rank::Sixth) &&
         setup.board.at(target.ahead(!setup.turn)) == Piece{!setup.turn, Role::Pawn} && !setup.board.at(target) &&
         !setup.board.at(target.ahead(setup.turn));
}

}  // namespace

Position::Position() {
  constexpr std::array kBackRank{Role::Rook, Role::Knight, Role::Bishop, Role::Queen,
                                 Role::King, Role::Bishop, Role::Knight, Role::Rook};
  for (const Color side : kColors) {
    for (const Square square : back_rank(side)) {
      state_.board.put(square, {side, kBackRank[index(square.file())]});
      state_.board.put(square.ahead(side), {side, Role::Pawn});
    }
  }
  state_.castling_rooks = board().pieces(Role::Rook);
}

Expected<Position> Position::from(const Setup& setup) {
  const Board& board = setup.board;
  if (!board.occupied()) return Problem{"the board is empty"};
  for (const Color side : kColors) {
    const int kings = board.pieces(side, Role::King).count();
    if (kings != 1) return Problem{fmt::format("{} has {} king", name(side), kings == 0 ? "no" : "more than one")};
  }
  if (board.pieces(Role::Pawn) & (back_rank(Color::White) | back_rank(Color::Black))) {
    return Problem{"a pawn stands on the first or last rank"};
  }
  if (board.attackers(board.king(!setup.turn), setup.turn)) {
    return Problem{fmt::format("{} is in check but it is {}'s move", name(!setup.turn), name(setup.turn))};
  }
  Position position(setup);
  position.state_.castling_rooks = possible_castling_rooks(setup);
  position.state_.en_passant.reset();
  if (setup.en_passant && follows_double_step(setup, *setup.en_passant)) {
    position.keep_en_passant_if_legal(*setup.en_passant);
  }
  return position;
}

bool Position::keeps_king_safe(Move move) const {
  const Square king = board().king(turn());
  const Bitboard blockers = (board().occupied() - move.from() - move.victim_square()) | move.to();
  const Bitboard enemies = board().pieces(!turn()) - move.victim_square();
  return !(board().attackers(move.from() == king ? move.to() : king, blockers) & enemies);
}

Variant Position::implied_variant() const {
  for (const Color side : kColors) {
    const Bitboard rooks = castling_rooks() & back_rank(side);
    if (rooks && (board().king(side).file() != File::E || rooks - Bitboard(File::A) - Bitboard(File::H))) {
      return Variant::Chess960;
    }
  }
  return Variant::Standard;
}

bool Position::insufficient_material() const {
  constexpr Bitboard kLightSquares(0x55AA55AA55AA55AAULL);
  if (board().pieces(Role::Pawn) | board().straight_sliders()) return false;
  const Bitboard bishops = board().pieces(Role::Bishop);
  const Bitboard knights = board().pieces(Role::Knight);
  if (knights) return !(knights | bishops).several();
  return !(bishops & kLightSquares) || !(bishops - kLightSquares);
}

bool Position::repeats(const Position& other) const {
  return turn() == other.turn() && board() == other.board() && castling_rooks() == other.castling_rooks() &&
         en_passant() == other.en_passant();
}

void Position::play(Move move) {
  const Color mover = turn();
  const bool captures = victim(move).has_value();
  state_.turn = !mover;
  state_.en_passant.reset();
  ++state_.halfmove_clock;
  if (mover == Color::Black) ++state_.move_number;
  if (move.is_null()) return;

  Board& pieces = state_.board;
  const Role role = pieces.role_on(move.from());
  pieces.clear(move.from());
  pieces.clear(move.victim_square());  // for castling, this lifts the rook
  pieces.put(move.destination(), {mover, move.promotion().value_or(role)});
  if (move.is_castling()) pieces.put(move.rook_destination(), {mover, Role::Rook});

  state_.castling_rooks -= Bitboard(move.from()) | move.to();
  if (role == Role::King) state_.castling_rooks -= back_rank(mover);
  if (captures || role == Role::Pawn) state_.halfmove_clock = 0;
  if (role == Role::Pawn && distance(move.from(), move.to()) == 2) keep_en_passant_if_legal(move.from().ahead(mover));
}

void Position::keep_en_passant_if_legal(Square target) {
  for (const Square from : pawn_attacks(!turn(), target) & board().pieces(turn(), Role::Pawn)) {
    if (keeps_king_safe(Move(from, target, Move::Kind::EnPassant))) state_.en_passant = target;
  }
}

}  // namespace blindspot::inline chess
