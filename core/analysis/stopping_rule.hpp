#pragma once

#include <algorithm>

#include "core/analysis/only_move.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"

namespace blindspot::analysis {

/// How far a number may yet move before the search reaches the ceiling. A label is in doubt while its threshold lies
/// within that reach.
struct Uncertainty {
  double base;            ///< for a steady score near equality, six plies short of the ceiling
  double swing;           ///< more for each unit that the number moved in the last iterations
  double decided;         ///< more (or less) for each 500 centipawns from equality
  double depth_exponent;  ///< the exponent on the share of those six plies that is left
  double cost_exponent;   ///< the exponent that shortens the reach where searching on is unusually dear
  double labelled;        ///< the factor while the label holds
};

/// When a search that is short of the ceiling has seen enough.
struct StoppingRule {
  Uncertainty gap{31.4, 0.38, 11.8, 0.78, 0.46, 0.92};  ///< centipawns; fitted by `blindspot-fit-stopping`
  /// Scales every reach: more is slower, and closer to searching everything in full.
  double effort = 1;

  /// No search stops sooner. The human models read the search up to this depth.
  static constexpr int kLeastDepth = 8;
  /// No only move is reported from a shallower search.
  static int confirming_depth(int ceiling) { return std::min(ceiling, std::max(10, ceiling - 4)); }
  /// For the best move and the move played, wherever a verdict needs more than the sweep.
  static int verdict_depth(int ceiling) { return std::max(std::min(ceiling, 10), ceiling - 1); }
  /// For a reply that may have been overlooked: to the advice, or in a line that wins material.
  static constexpr int kCheckingDepth = 9;

  /// By how many Win% points a move may seem to fall short of a mark, and still get a verdict.
  double suspicion() const { return 0.5 * effort; }
  bool only_move_in_doubt(Iterations iterations, OnlyMoveRule rule, int ceiling) const;
  /// For a search that only looks for an only move: whether it has found one, or may give up, which it does early.
  bool has_screened(Iterations iterations, OnlyMoveRule rule, int ceiling) const;
  /// For the search after a move: whether the move plainly does about as well as `best`, which is the mover's score.
  bool has_cleared(Score best, Iterations after, int ceiling) const;
};

}  // namespace blindspot::analysis
