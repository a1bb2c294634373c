#pragma once

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"

namespace blindspot::human {

/// What the strength model sees of one side of a game. It comes from no rating tag and no name.
struct StrengthInputs {
  learn::Features setting;  ///< the time control and the era
  learn::Features play;     ///< those, and how well each side's moves fit a low and a high rating
  int moves = 0;
};

ByColor<StrengthInputs> strength_inputs(const Policy& policy, const Game& game);

}  // namespace blindspot::human
