#pragma once

#include "core/chess/puzzle.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"

namespace blindspot::puzzles {

/// What calculating adds to a glance: how much likelier it makes the solver's moves, how soon it shows their point,
/// and how long it leaves another move looking as good. The solution must not be empty.
learn::Features calculation_inputs(const human::Policy& policy, const Puzzle& puzzle);

}  // namespace blindspot::puzzles
