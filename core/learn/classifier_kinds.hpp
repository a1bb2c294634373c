#pragma once

#include <cstddef>
#include <memory>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"

// The classifiers that need no header of their own, each in the file of its name.

namespace blindspot::learn {

/// Goren's network: one hidden layer of 128 rectified units, trained with Adam.
std::unique_ptr<Classifier> train_network(const Dataset& training, const Dataset& validation,
                                          const TrainingOptions& options);
std::unique_ptr<Classifier> load_network(ModelReader& reader, std::size_t columns);

std::unique_ptr<Classifier> train_logistic(const Dataset& training);
std::unique_ptr<Classifier> load_logistic(ModelReader& reader, std::size_t columns);

std::unique_ptr<Classifier> train_naive_bayes(const Dataset& training);
std::unique_ptr<Classifier> load_naive_bayes(ModelReader& reader, std::size_t columns);

}  // namespace blindspot::learn
