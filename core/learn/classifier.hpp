#pragma once

#include <memory>
#include <optional>

#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"

namespace blindspot {

/// Stored in model files: never renumber.
enum class ClassifierKind : std::uint8_t { Network = 1, Trees = 2 };

struct TrainingOptions {
  ClassifierKind kind = ClassifierKind::Trees;
  std::uint64_t seed = 1;
  /// For trees: a column that already is a guess at the log-odds. They start from it and learn the rest.
  std::string anchor;
  int tree_depth = 4;
  double tree_rate = 0.03;
};

/// A trained yes-or-no classifier.
class Classifier {
 public:
  virtual ~Classifier() = default;
  /// Of "yes", not calibrated. The row may hold kMissing.
  virtual double log_odds(std::span<const float> row) const = 0;
  virtual void save(ModelWriter& writer) const = 0;
};

// Training goes on while the loss on `validation` falls. `columns` is the width of the rows that a model will be given.

/// Boosted trees: trained by XGBoost, walked by us, since its own files do not carry over between its versions.
std::unique_ptr<Classifier> train_trees(const Dataset& training, const Dataset& validation,
                                        const TrainingOptions& options);
std::unique_ptr<Classifier> load_trees(ModelReader& reader, std::size_t columns);

/// Goren's network: one hidden layer of 128 rectified units, trained with Adam.
std::unique_ptr<Classifier> train_network(const Dataset& training, const Dataset& validation,
                                          const TrainingOptions& options);
std::unique_ptr<Classifier> load_network(ModelReader& reader, std::size_t columns);

}  // namespace blindspot
