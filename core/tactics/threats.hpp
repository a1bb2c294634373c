#pragma once

#include <array>
#include <optional>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"

// What a player sees at a glance: who attacks what, what hangs, and simple checks, forks and mates.
namespace blindspot::tactics {

/// The squares that one side attacks.
class Control {
 public:
  Control(const Board& board, Color side) {
    for (const Square from : board.pieces(side) - board.pieces(Role::Pawn)) {
      add(board.role_on(from), attacks({side, board.role_on(from)}, from, board.occupied()));
    }
    // Only pawns two files apart attack the same square, and this mask parts them.
    constexpr Bitboard kEveryOtherPairOfFiles(0x3333333333333333ULL);
    add(Role::Pawn, pawn_attacks(side, board.pieces(side, Role::Pawn) & kEveryOtherPairOfFiles));
    add(Role::Pawn, pawn_attacks(side, board.pieces(side, Role::Pawn) - kEveryOtherPairOfFiles));
  }

  Bitboard all() const { return all_; }
  Bitboard twice() const { return twice_; }
  Bitboard by(Role role) const { return by_role_[index(role)]; }

  /// The squares attacked by something worth less than `role`.
  Bitboard by_less_than(Role role) const {
    Bitboard squares;
    for (const Role attacker : kRoles) {
      if (value(attacker) < value(role)) squares |= by(attacker);
    }
    return squares;
  }

  std::optional<Role> cheapest(Square square) const {
    if (!all_.contains(square)) return std::nullopt;
    for (const Role role : kRoles) {
      if (by(role).contains(square)) return role;
    }
    return std::nullopt;
  }

 private:
  void add(Role role, Bitboard squares) {
    by_role_[index(role)] |= squares;
    twice_ |= all_ & squares;
    all_ |= squares;
  }

  std::array<Bitboard, 6> by_role_{};
  Bitboard all_;
  Bitboard twice_;
};

/// What one side could do if it were to move.
struct Threats {
  Bitboard winnable;  ///< enemy pieces whose capture gains material
  int best_gain = 0;  ///< in pawns
  Square best_target;
  int safe_checks = 0;
  bool fork = false;  ///< a safe knight move, pawn move or check that hits two worthwhile targets
  bool mate_in_one = false;
};

/// Both sides' control and chances in one position.
struct Tactics {
  explicit Tactics(const Position& position);

  const Control& control(Color side) const { return controls[index(side)]; }
  /// Where a piece of `side` that already attacks the square can go without being lost.
  Bitboard safe_for(Color side, Role role) const {
    const Control& enemy = control(!side);
    return ~enemy.by_less_than(role) & (~enemy.all() | (control(side).twice() - enemy.twice()));
  }

  std::array<Control, 2> controls;
  ByColor<Threats> threats;
};

/// The material, in pawns, that the side to move nets once the sensible captures have been played out.
int settled_gain(const Position& position);

}  // namespace blindspot::tactics
