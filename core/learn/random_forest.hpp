#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/tree_list.hpp"

namespace blindspot::learn {

/// Breiman's forest: each tree grows to the end on a resample of the rows, and chooses each split by Gini impurity
/// among the square root of the columns. The result does not depend on the number of threads.
class RandomForest : public Classifier {
 public:
  RandomForest(const Dataset& data, const TrainingOptions& options);
  RandomForest(ModelReader& reader, std::size_t columns);
  void save(ModelWriter& writer) const override;

  double log_odds(std::span<const float> row) const override;
  /// The share of the trees that say "yes". An undecided tree counts half.
  double vote_share(std::span<const float> row) const;
  /// By the impurity that each column's splits remove.
  std::vector<double> importances() const override { return importances_; }

 private:
  TreeList trees_;
  std::vector<double> importances_;
};

}  // namespace blindspot::learn
