#pragma once

#include <vector>

#include "core/explain/ideas/proposal.hpp"

namespace blindspot::explain {

// An idea that comes about after either move is no reason to prefer one.

/// The ideas of the refutation that the better move would have prevented.
std::vector<Proposal> punishments_in(const Comparison& moves);

/// The ideas of the better move that the move played lacks.
std::vector<Proposal> chances_in(const Comparison& moves);

}  // namespace blindspot::explain
