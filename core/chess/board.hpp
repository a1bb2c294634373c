#pragma once

#include <array>
#include <optional>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {

/// Where the pieces stand. It need not be a legal arrangement.
class Board {
 public:
  Bitboard occupied() const { return colors_[Color::White] | colors_[Color::Black]; }
  Bitboard pieces(Color color) const { return colors_[color]; }
  Bitboard pieces(Role role) const { return roles_[index(role)]; }
  Bitboard pieces(Color color, Role role) const { return pieces(color) & pieces(role); }
  Bitboard diagonal_sliders() const { return pieces(Role::Bishop) | pieces(Role::Queen); }
  Bitboard straight_sliders() const { return pieces(Role::Rook) | pieces(Role::Queen); }
  /// The side must have a king.
  Square king(Color color) const { return pieces(color, Role::King).first(); }

  /// The square must be occupied.
  Role role_on(Square square) const { return role_on_[square.number()]; }
  std::optional<Piece> at(Square square) const {
    if (!occupied().contains(square)) return std::nullopt;
    return Piece{pieces(Color::White).contains(square) ? Color::White : Color::Black, role_on(square)};
  }

  /// The square must be empty.
  void put(Square square, Piece piece) {
    colors_[piece.color] |= square;
    roles_[index(piece.role)] |= square;
    role_on_[square.number()] = piece.role;
  }

  void clear(Square square) {
    for (const Color color : kColors) colors_[color] -= square;
    roles_[index(role_on(square))] -= square;
  }

  /// The pieces of both sides that attack `target` if only `blockers` stand in the way.
  Bitboard attackers(Square target, Bitboard blockers) const {
    return (pawn_attacks(Color::White, target) & pieces(Color::Black, Role::Pawn)) |
           (pawn_attacks(Color::Black, target) & pieces(Color::White, Role::Pawn)) |
           (knight_attacks(target) & pieces(Role::Knight)) | (king_attacks(target) & pieces(Role::King)) |
           (bishop_attacks(target, blockers) & diagonal_sliders()) |
           (rook_attacks(target, blockers) & straight_sliders());
  }
  Bitboard attackers(Square target, Color by) const { return attackers(target, occupied()) & pieces(by); }

  /// Pieces of either side that alone stand between `target` and a slider of `by`.
  Bitboard shields(Square target, Color by) const {
    const Bitboard snipers =
        (bishop_attacks(target, {}) & diagonal_sliders()) | (rook_attacks(target, {}) & straight_sliders());
    Bitboard found;
    for (const Square sniper : snipers& pieces(by)) {
      const Bitboard in_the_way = between(target, sniper) & occupied();
      if (!in_the_way.several()) found |= in_the_way;
    }
    return found;
  }

  /// In pawns, without the king.
  int material(Color color) const {
    int total = 0;
    for (const Role role : kRoles) total += role == Role::King ? 0 : value(role) * pieces(color, role).count();
    return total;
  }

  friend bool operator==(const Board& a, const Board& b) { return a.colors_ == b.colors_ && a.roles_ == b.roles_; }

 private:
  ByColor<Bitboard> colors_;
  std::array<Bitboard, 6> roles_{};
  std::array<Role, 64> role_on_{};  // stale on empty squares
};

}  // namespace blindspot::inline chess
