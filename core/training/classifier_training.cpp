#include "core/training/classifier_training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <memory>

#include "core/base/error.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/classifier_kinds.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/random_forest.hpp"
#include "core/learn/sampling.hpp"
#include "core/training/svm_training.hpp"
#include "core/training/tree_boosting.hpp"

namespace blindspot::training {

void check_training_size(learn::ClassifierKind kind, std::size_t examples) {
  constexpr std::size_t kMostForSvm = 30'000;  // minutes; the time grows with the square
  if (kind == learn::ClassifierKind::Svm && examples > kMostForSvm) {
    throw ModelError(
        fmt::format("{} examples are too many for the SVM, whose limit is {}; give fewer, or choose another "
                    "classifier",
                    examples, kMostForSvm));
  }
}

std::unique_ptr<learn::Classifier> train_classifier(const learn::Dataset& training, const learn::Dataset& validation,
                                                    const learn::TrainingOptions& options) {
  if (options.balanced) {
    learn::TrainingOptions as_given = options;
    as_given.balanced = false;
    const auto evened = [&](const learn::Dataset& data) {
      const auto rows = learn::balanced_rows(data.labels(), options.seed);
      return rows.empty() ? data : data.only_rows(rows);
    };
    return train_classifier(evened(training), evened(validation), as_given);
  }
  check_training_size(options.kind, training.size());
  switch (options.kind) {
    case learn::ClassifierKind::Network: return learn::train_network(training, validation, options);
    case learn::ClassifierKind::Trees: return train_trees(training, validation, options);
    case learn::ClassifierKind::Forest: return std::make_unique<learn::RandomForest>(training, options);
    case learn::ClassifierKind::Bayes: return learn::train_naive_bayes(training);
    case learn::ClassifierKind::Logistic: return learn::train_logistic(training);
    case learn::ClassifierKind::Svm: return train_svm(training, validation);
  }
  throw ModelError("there is no such classifier");
}

std::unique_ptr<learn::Classifier> train_classifier(const learn::Dataset& data, const learn::TrainingOptions& options) {
  if (options.kind == learn::ClassifierKind::Forest || options.kind == learn::ClassifierKind::Bayes)
    return train_classifier(data, data, options);
  const learn::Split split = learn::hold_out(learn::folds_by_cluster(data.clusters(), 10, options.seed), 0);
  const learn::Dataset training = data.only_rows(split.seen);
  if (std::min(training.count(0), training.count(1)) == 0) return train_classifier(data, data, options);
  return train_classifier(training, data.only_rows(split.unseen), options);
}

}  // namespace blindspot::training
