#pragma once

#include <cstdint>
#include <optional>

#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {

/// Castling is held as the king moving to its rook's square, which names it without doubt in Chess960 too.
class Move {
 public:
  enum class Kind : std::uint8_t { Null, Normal, Promotion, EnPassant, Castling };

  /// The null move: a pass, as annotators use to show a threat.
  constexpr Move() = default;
  constexpr Move(Square from, Square to, Kind kind = Kind::Normal) : from_(from), to_(to), kind_(kind) {}
  constexpr Move(Square from, Square to, Role promotion)
      : from_(from), to_(to), kind_(Kind::Promotion), promotion_(promotion) {}

  constexpr Square from() const { return from_; }
  constexpr Square to() const { return to_; }
  constexpr bool is_null() const { return kind_ == Kind::Null; }
  constexpr bool is_castling() const { return kind_ == Kind::Castling; }
  constexpr bool is_en_passant() const { return kind_ == Kind::EnPassant; }
  constexpr std::optional<Role> promotion() const {
    return kind_ == Kind::Promotion ? std::optional(promotion_) : std::nullopt;
  }
  constexpr bool is_underpromotion() const { return kind_ == Kind::Promotion && promotion_ != Role::Queen; }

  /// Where the moving piece ends up: differs from `to` only for castling.
  constexpr Square destination() const {
    return is_castling() ? Square(to_ > from_ ? File::G : File::C, from_.rank()) : to_;
  }
  /// Where the rook ends up after castling.
  constexpr Square rook_destination() const { return {to_ > from_ ? File::F : File::D, from_.rank()}; }
  /// Where a captured piece stands: differs from `to` only for en passant.
  constexpr Square victim_square() const { return is_en_passant() ? Square(to_.file(), from_.rank()) : to_; }

  friend constexpr bool operator==(Move, Move) = default;

 private:
  Square from_;
  Square to_;
  Kind kind_ = Kind::Null;
  Role promotion_ = Role::Pawn;
};

/// Chess960 changes how castling is written, and nothing about how it is played.
enum class Variant : std::uint8_t { Standard, Chess960 };

}  // namespace blindspot::inline chess
