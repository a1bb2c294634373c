#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/square.hpp"

namespace blindspot::tactics {

/// A move with the positions on both sides of it.
struct PlayedMove {
  PlayedMove(const Position& position, Move played);

  Square from() const { return move.from(); }
  Square to() const { return move.destination(); }
  /// What the piece attacks from its new square.
  Bitboard reach() const { return attacks(*after.board().at(to()), to(), after.board().occupied()); }
  /// The squares that it passed over.
  Bitboard path() const { return between(from(), to()); }
  bool slides() const { return role == Role::Bishop || role == Role::Rook || role == Role::Queen; }

  Position before;
  Move move;
  Position after;
  Role role;
  std::optional<Role> victim;
  bool checks;
};

/// A puzzle's solution played through, up to the solver's last move. The solution must not be empty.
struct Playout {
  explicit Playout(const Puzzle& puzzle);

  bool is_last(std::size_t step) const { return step + 1 == ours.size(); }
  /// The opponent's move before the solver's move `step`; null if it is not known.
  const PlayedMove* prelude(std::size_t step) const {
    return step > 0 ? &theirs[step - 1] : lead_in ? &*lead_in : nullptr;
  }
  /// The solver's lead in material, in pawns.
  int lead(const Position& position) const { return position.board().material(us) - position.board().material(!us); }
  const Position& start() const { return ours.front().before; }
  const Position& end() const { return ours.back().after; }

  Color us;
  std::optional<PlayedMove> lead_in;
  std::vector<PlayedMove> ours;
  std::vector<PlayedMove> theirs;  ///< each answers the solver's move of the same number
  bool mates;
};

/// Nothing of its own side could take back on the piece's square, not even from behind an attacker.
bool is_loose(const Board& board, Square square);
/// The piece is attacked while loose, or by something worth less.
bool is_en_prise(const Board& board, Square square);

}  // namespace blindspot::tactics
