#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/training/thesis/classifications.hpp"
#include "core/training/thesis/example.hpp"
#include "plugin/api/batch.hpp"

namespace blindspot::lab {

struct NamedClassifications {
  std::string name;
  training::Classifications classifications;
};

/// The first entry's accuracy beside the majority class's and the others', and its confusion matrix.
/// Throws Error if there are no verdicts.
std::string confusion_table(training::Task task, std::vector<NamedClassifications> entries);

/// The thesis's engine baseline at each of the depths, from one search of each example. The batch must have an engine.
std::vector<training::Classifications> ask_engine(training::Task task, std::span<const training::Example> examples,
                                                  std::span<const int> depths, api::Batch& batch);

}  // namespace blindspot::lab
