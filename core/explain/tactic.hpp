#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/chess/history.hpp"
#include "core/explain/man.hpp"
#include "core/explain/played_line.hpp"

namespace blindspot::explain {

/// The device by which a line mates or wins material.
struct Tactic {
  /// Lichess's name; empty for a plain capture and for a gain without a name.
  std::string_view theme;
  std::size_t ply = 0;  ///< the move of the line with which it begins
  /// Those that it acts on: the forked, the pinned and the one behind it, the trapped, the one lured away.
  std::vector<Man> men;
  bool is_plain_capture = false;  ///< the first move takes what is won
};

/// For a line whose first mover mates or gains. The simplest device that accounts for the gain is the one given.
/// `even_lead` is the lead in material from which the gain is counted.
Tactic tactic_of(const History& history, const PlayedLine& line, int even_lead);

/// The most valuable man that the line's first mover takes, where it stood at the start.
/// `owed` is the pawns by which the first move only takes back.
std::optional<Man> chief_victim(const PlayedLine& line, int owed);

}  // namespace blindspot::explain
