#pragma once

#include <algorithm>

#include "core/analysis/only_move.hpp"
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

/// When a search that is short of the ceiling has seen enough. The defaults are fitted by `blindspot-fit-stopping`.
struct StoppingRule {
  Uncertainty gap{31.4, 0.38, 11.8, 0.78, 0.46, 0.92};     ///< centipawns
  Uncertainty drop{0.264, 0.31, -1.15, 0.22, 0.63, 0.31};  ///< Win% points
  /// A move that is recommended is searched on while its score has lately swung by more than this many Win% points:
  /// the first at the least depth, times the second for each further ply.
  double advice_swing = 3;
  double advice_growth = 1.35;
  /// Scales every reach: more is slower, and closer to searching everything in full.
  double effort = 1;

  /// No search stops sooner. The human models read the search up to this depth.
  static constexpr int kLeastDepth = 8;
  /// No only move, mistake or blunder is reported from a shallower search.
  static int confirming_depth(int ceiling) { return std::min(ceiling, std::max(10, ceiling - 4)); }

  bool only_move_in_doubt(Iterations iterations, OnlyMoveRule rule, int ceiling) const;
  /// For a search that only looks for an only move: whether it has found one, or may give up, which it does early.
  bool has_screened(Iterations iterations, OnlyMoveRule rule, int ceiling) const;
  bool advice_in_doubt(Iterations iterations, int ceiling) const;
  /// For the search on one side of a move that now seems to lose `lost` Win% points.
  bool judgement_in_doubt(Iterations iterations, double lost, int ceiling) const;
};

}  // namespace blindspot::analysis
