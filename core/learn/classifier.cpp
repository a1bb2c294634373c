#include "core/learn/classifier.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/learn/classifier_kinds.hpp"
#include "core/learn/random_forest.hpp"
#include "core/learn/sampling.hpp"

namespace blindspot {

void check_training_size(ClassifierKind kind, std::size_t examples) {
  constexpr std::size_t kMostForSvm = 30'000;  // minutes; the time grows with the square
  if (kind == ClassifierKind::Svm && examples > kMostForSvm) {
    throw ModelError(
        fmt::format("{} examples are too many for the SVM, whose limit is {}; give fewer, or choose another "
                    "classifier",
                    examples, kMostForSvm));
  }
}

std::unique_ptr<Classifier> train_classifier(const Dataset& training, const Dataset& validation,
                                             const TrainingOptions& options) {
  if (options.balanced) {
    TrainingOptions as_given = options;
    as_given.balanced = false;
    const auto evened = [&](const Dataset& data) {
      const auto rows = balanced_rows(data.labels(), options.seed);
      return rows.empty() ? data : data.only_rows(rows);
    };
    return train_classifier(evened(training), evened(validation), as_given);
  }
  check_training_size(options.kind, training.size());
  switch (options.kind) {
    case ClassifierKind::Network: return train_network(training, validation, options);
    case ClassifierKind::Trees: return train_trees(training, validation, options);
    case ClassifierKind::Forest: return std::make_unique<RandomForest>(training, options);
    case ClassifierKind::Bayes: return train_naive_bayes(training);
    case ClassifierKind::Svm: return train_svm(training, validation);
  }
  throw ModelError("there is no such classifier");
}

std::unique_ptr<Classifier> train_classifier(const Dataset& data, const TrainingOptions& options) {
  if (options.kind == ClassifierKind::Forest || options.kind == ClassifierKind::Bayes)
    return train_classifier(data, data, options);
  const Split split = hold_out(folds_by_cluster(data.clusters(), 10, options.seed), 0);
  const Dataset training = data.only_rows(split.seen);
  if (std::min(training.count(0), training.count(1)) == 0) return train_classifier(data, data, options);
  return train_classifier(training, data.only_rows(split.unseen), options);
}

std::unique_ptr<Classifier> load_classifier(ClassifierKind kind, ModelReader& reader, std::size_t columns) {
  switch (kind) {
    case ClassifierKind::Network: return load_network(reader, columns);
    case ClassifierKind::Trees: return load_trees(reader, columns);
    case ClassifierKind::Forest: return std::make_unique<RandomForest>(reader, columns);
    case ClassifierKind::Bayes: return load_naive_bayes(reader, columns);
    case ClassifierKind::Svm: return load_svm(reader, columns);
  }
  throw ModelError("its classifier needs a newer Blindspot");
}

}  // namespace blindspot
