#pragma once

#include <cstdint>
#include <optional>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/square.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/searcher.hpp"
#include "core/explain/tactic.hpp"

namespace blindspot::explain {

/// What the player did that lets the refutation work.
struct Fault {
  enum class Kind : std::uint8_t {
    None,
    WrongPiece,      ///< the better move makes the same capture with another piece
    Miscounts,       ///< a capture that loses to the captures that follow on its square
    PutsEnPrise,     ///< `man` is taken where it went
    LeavesAttacked,  ///< `man` could be taken before the move too
    OpensLine,       ///< the refutation's first move passes the square that was left
    IgnoresThreat,   ///< against `man`, or of mate
    MovesDefender,   ///< of `man`
    BlocksDefender,  ///< of `man`
    LeavesSquare,    ///< the piece guarded the square to which the refutation's first move goes
  };

  Kind kind = Kind::None;
  std::optional<Man> man;

  /// Whether the opponent threatened the refutation's first move before.
  bool was_threatened() const { return kind == Kind::LeavesAttacked || kind == Kind::IgnoresThreat; }
};

/// `refutation` starts after `played`, and mates or wins material.
Fault fault_of(const History& history, Move played, Move better, const PlayedLine& refutation, const Tactic& tactic,
               const Searcher& searcher);

/// Absent unless the move takes a defender away from `man`, or cuts one off.
std::optional<Fault> lost_defender(const Position& before, Move played, Man man);

/// What the opponent would do if it were their move, as far as can be seen at a glance: mate, or take something.
std::optional<Move> plain_threat(const Position& position);

}  // namespace blindspot::explain
