#pragma once

#include <optional>

#include "core/analysis/score.hpp"
#include "core/chess/game.hpp"

namespace blindspot::analysis {

/// The `[%eval]` after the move.
std::optional<WhiteScore> commented_score(const GameMove& node);

}  // namespace blindspot::analysis
