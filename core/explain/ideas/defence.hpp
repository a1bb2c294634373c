#pragma once

#include <optional>

#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/explain/continuation.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/man.hpp"

namespace blindspot::explain {

/// A move that the opponent would like to make.
struct Danger {
  Move move;
  bool mates = false;           ///< sooner or later
  std::optional<Man> at_stake;  ///< the man that it would win, where it stands now
  bool traps_it = false;
  bool is_threatened = true;  ///< now, and not only after some move of ours
};

/// What the opponent could do if it were their move, as far as can be seen at a glance: mate, or take something.
std::optional<Danger> plain_danger(const Position& position);

/// How the line's first move meets the danger, if it plainly does.
std::optional<Idea> defence_in(const Continuation& line, const Danger& danger);

/// Some modest thing that the first move does, for when it has no other idea.
std::optional<Idea> modest_aim_of(const Continuation& line);

}  // namespace blindspot::explain
