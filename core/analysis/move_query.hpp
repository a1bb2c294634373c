#pragma once

#include <cstddef>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"

namespace blindspot::analysis {

/// All that a prediction may know.
struct MoveQuery {
  History history;
  Player player;
  Move best;
};

/// The engine's view of the best move in a label.
struct DeepView {
  std::vector<Move> line;  ///< starts with the best move
  Score score;
  Score second_score;
};

/// Labels keep this much of an only move's line, so no model may see more of it in use.
inline constexpr std::size_t kLabelLinePlies = 7;

}  // namespace blindspot::analysis
