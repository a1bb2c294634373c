#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/learn/model_file.hpp"

namespace blindspot::learn {

/// Stored in model files: never renumber.
enum class ClassifierKind : std::uint8_t { Network = 1, Trees, Forest, Bayes, Svm, Logistic };
/// In the order of the kinds.
inline constexpr std::array<std::string_view, 6> kClassifierNames{"network", "trees", "forest",
                                                                  "bayes",   "svm",   "logistic"};

struct TrainingOptions {
  ClassifierKind kind = ClassifierKind::Trees;
  std::uint64_t seed = 1;
  /// For trees: a column that already is a guess at the log-odds. They start from it and learn the rest.
  std::string anchor;
  int tree_depth = 4;
  double tree_rate = 0.03;
  int forest_size = 10;
  /// Learn from as many examples of one kind as of the other.
  bool balanced = false;
  int threads = 1;
};

/// A trained yes-or-no classifier.
class Classifier {
 public:
  virtual ~Classifier() = default;
  /// Of "yes", not calibrated. The row may hold kMissing.
  virtual double log_odds(std::span<const float> row) const = 0;
  /// Each column's share in the decisions; empty if the classifier cannot tell.
  virtual std::vector<double> importances() const { return {}; }
  virtual void save(ModelWriter& writer) const = 0;
};

/// `columns` is the width of the rows that it will be given.
std::unique_ptr<Classifier> load_classifier(ClassifierKind kind, ModelReader& reader, std::size_t columns);

}  // namespace blindspot::learn
