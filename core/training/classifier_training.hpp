#pragma once

#include <cstddef>
#include <memory>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"

namespace blindspot::training {

/// The trees and the network go on while their loss on `validation` falls, and the SVM scales its answers to it.
/// `training` must hold both kinds of example.
std::unique_ptr<learn::Classifier> train_classifier(const learn::Dataset& training, const learn::Dataset& validation,
                                                    const learn::TrainingOptions& options);
/// Sets a tenth of the clusters aside for validation, if the classifier needs that.
std::unique_ptr<learn::Classifier> train_classifier(const learn::Dataset& data, const learn::TrainingOptions& options);
/// Throws ModelError if the classifier would take too long with so many examples.
void check_training_size(learn::ClassifierKind kind, std::size_t examples);

}  // namespace blindspot::training
