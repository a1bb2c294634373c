#pragma once

#include "core/chess/position.hpp"

namespace blindspot::analysis {

/// No series of legal moves can end in mate: there is too little material, or only kings and pawns that are locked for
/// good. Engines do not know all of these for draws.
bool is_dead(const Position& position);

}  // namespace blindspot::analysis
