#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/chess/bitboard.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::tactics {

struct RecentMove {
  Square from;
  Square to;
  Role role = Role::Pawn;
  std::optional<Role> victim;
  bool known = false;
};

/// A position as the player to move meets it: its tactics, and the moves that are still fresh in mind.
struct PositionContext {
  explicit PositionContext(const History& history);

  bool is_recapture(Move move) const { return recent[0].victim && recent[0].to == move.to(); }
  int material_lead() const { return position.board().material(us) - position.board().material(!us); }

  Position position;
  Color us;
  Tactics tactics;
  /// Newest first: the opponent's last move, our last move, and the pair before.
  std::array<RecentMove, 4> recent;
  /// Before each of the known recent moves, oldest first, and then the current one.
  std::vector<Position> positions;
  /// Our pieces that the opponent's last move put in danger.
  Bitboard newly_threatened;
};

}  // namespace blindspot::tactics
