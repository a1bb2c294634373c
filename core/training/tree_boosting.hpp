#pragma once

#include <memory>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"

namespace blindspot::training {

/// With XGBoost. Trees are added while the loss on `validation` falls.
std::unique_ptr<learn::Classifier> train_trees(const learn::Dataset& training, const learn::Dataset& validation,
                                               const learn::TrainingOptions& options);

}  // namespace blindspot::training
