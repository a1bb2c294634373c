#pragma once

#include "core/thesis/verdicts.hpp"
#include "plugin/cli/batch.hpp"

namespace blindspot {

struct NamedVerdicts {
  std::string name;
  Verdicts verdicts;
};

/// The first entry's accuracy beside the majority class's and the others', and its confusion matrix.
/// Throws Error if there are no verdicts.
std::string verdict_table(Task task, std::vector<NamedVerdicts> entries);

/// The thesis's engine baseline at each of the depths, from one search of each example. The batch must have an engine.
std::vector<Verdicts> ask_engine(Task task, std::span<const Example> examples, std::span<const int> depths,
                                 Batch& batch);

}  // namespace blindspot
