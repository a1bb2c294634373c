#pragma once

#include <algorithm>
#include <optional>

#include "core/analysis/search.hpp"

namespace blindspot::analysis {

/// Goren's rule: with both scores clamped to ±500 centipawns, the best move leads the second by more than a gap.
struct OnlyMoveRule {
  static constexpr int kClamp = 500;
  int gap = 150;

  /// How many centipawns one score would have to move to change the verdict: positive for an only move.
  /// Absent with a single line: a single legal move is forced, not an only move.
  std::optional<int> margin(const Iteration& iteration) const {
    if (iteration.lines.size() < 2) return std::nullopt;
    const int best = iteration.lines[0].score.clamped(10 * kClamp);
    const int second = iteration.lines[1].score.clamped(10 * kClamp);
    return std::min({best - second, kClamp - second, best + kClamp, 2 * kClamp}) - gap;
  }

  bool holds(const Iteration& iteration) const { return margin(iteration).value_or(0) > 0; }
};

}  // namespace blindspot::analysis
