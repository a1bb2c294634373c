#pragma once

#include <string>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/player.hpp"

namespace blindspot::study {

/// A kind of position in which a player may do worse or better than their peers.
struct PositionKind {
  std::string group;  ///< "motif", "piece", "kind of move", "phase", "clock" or "opening"
  std::string name;   ///< fits behind "you miss", as "backward knight moves" does

  friend auto operator<=>(const PositionKind&, const PositionKind&) = default;
};

/// Of an only move and its line, in all groups but "opening". They do not depend on what the player did.
std::vector<PositionKind> kinds_of(const History& history, const analysis::Line& best, const Player& player);

}  // namespace blindspot::study
