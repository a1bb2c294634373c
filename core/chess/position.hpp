#pragma once

#include <optional>

#include "core/base/expected.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {

/// What a FEN says, before anyone has checked that it makes sense.
struct Setup {
  Board board;
  Color turn = Color::White;
  Bitboard castling_rooks;
  std::optional<Square> en_passant;
  int halfmove_clock = 0;
  int move_number = 1;
};

/// A position that the rules can be applied to.
class Position {
 public:
  /// The usual first position.
  Position();
  /// Drops castling rights and an en passant square that the board does not bear out.
  static Expected<Position> from(const Setup& setup);

  const Board& board() const { return state_.board; }
  Color turn() const { return state_.turn; }
  Bitboard castling_rooks() const { return state_.castling_rooks; }
  /// Set only when the capture is legal.
  std::optional<Square> en_passant() const { return state_.en_passant; }
  int halfmove_clock() const { return state_.halfmove_clock; }
  int move_number() const { return state_.move_number; }

  Bitboard checkers() const { return board().attackers(board().king(turn()), !turn()); }
  bool in_check() const { return static_cast<bool>(checkers()); }
  /// Whether a move that follows its piece's way of moving leaves the king unattacked. Not for castling.
  bool keeps_king_safe(Move move) const;
  std::optional<Role> victim(Move move) const {
    if (move.is_null() || !board().pieces(!turn()).contains(move.victim_square())) return std::nullopt;
    return board().role_on(move.victim_square());
  }

  /// Chess960 if a castling right exists that standard chess cannot have.
  Variant implied_variant() const;
  /// Whether neither side has the material for any mate.
  bool insufficient_material() const;
  /// Equality as the repetition rule sees it.
  bool repeats(const Position& other) const;

  Position with_halfmove_clock(int plies) const {
    Position same = *this;
    same.state_.halfmove_clock = plies;
    return same;
  }

  /// The move must be legal, or null when the mover is not in check.
  void play(Move move);
  Position after(Move move) const {
    Position next = *this;
    next.play(move);
    return next;
  }

 private:
  explicit Position(const Setup& setup) : state_(setup) {}
  void keep_en_passant_if_legal(Square target);

  Setup state_;
};

}  // namespace blindspot::inline chess
