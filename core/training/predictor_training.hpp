#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/predictor.hpp"
#include "core/training/metrics.hpp"

namespace blindspot::training {

/// Fills `cross_validated` with each example's chance from the member that did not see it.
/// Throws ModelError if there are too few clusters or examples of either kind.
learn::Predictor fit_predictor(const learn::Dataset& data, const learn::TrainingOptions& options,
                               std::vector<Observation>& cross_validated);

/// Told the name of each predictor trained, and how it did on examples that it had not seen.
using TrainingReport = std::function<void(const std::string& name, Observations cross_validated)>;

/// Trains and reports. With `by_group`, it first does so with the groups of features added one by one.
learn::Predictor train_predictor(const std::string& name, const learn::Dataset& data,
                                 const learn::TrainingOptions& options, const TrainingReport& report,
                                 bool by_group = false);

}  // namespace blindspot::training
