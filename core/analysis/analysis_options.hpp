#pragma once

#include "core/analysis/only_move.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/stopping_rule.hpp"

namespace blindspot::analysis {

struct AnalysisOptions {
  SearchLimits limits;  ///< the depth is a ceiling, unless `exact`
  /// Every position is searched once, to the full depth, and the engine's word is taken as it is.
  bool exact = false;
  OnlyMoveRule only_move;
  StoppingRule stopping;
};

}  // namespace blindspot::analysis
