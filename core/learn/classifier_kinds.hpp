#pragma once

#include "core/learn/classifier.hpp"

// The classifiers behind `train_classifier` and `load_classifier`, each in the file of its name. The forest has a
// header of its own.

namespace blindspot {

/// Boosted trees: trained by XGBoost, walked by us, since its own files do not carry over between its versions.
std::unique_ptr<Classifier> train_trees(const Dataset& training, const Dataset& validation,
                                        const TrainingOptions& options);
std::unique_ptr<Classifier> load_trees(ModelReader& reader, std::size_t columns);

/// Goren's network: one hidden layer of 128 rectified units, trained with Adam.
std::unique_ptr<Classifier> train_network(const Dataset& training, const Dataset& validation,
                                          const TrainingOptions& options);
std::unique_ptr<Classifier> load_network(ModelReader& reader, std::size_t columns);

std::unique_ptr<Classifier> train_naive_bayes(const Dataset& training);
std::unique_ptr<Classifier> load_naive_bayes(ModelReader& reader, std::size_t columns);

/// With a radial kernel: trained by libsvm, which leaves us its support vectors.
std::unique_ptr<Classifier> train_svm(const Dataset& training, const Dataset& validation);
std::unique_ptr<Classifier> load_svm(ModelReader& reader, std::size_t columns);

}  // namespace blindspot
