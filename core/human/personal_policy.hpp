#pragma once

#include "core/chess/player.hpp"
#include "core/human/habits.hpp"
#include "core/human/policy.hpp"

namespace blindspot::human {

/// One person's moves. Models that were fitted on the crowd's policy suit it too.
Policy personal_policy(const Policy& crowd, Habits habits);

/// Somebody to play against, or to prepare for.
struct Person {
  Policy policy;
  Player player;  ///< as of their newest game
};

}  // namespace blindspot::human
