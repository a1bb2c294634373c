#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/features/raw_moves.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/training/thesis/example.hpp"

namespace blindspot::training {

struct Recipe {
  learn::TrainingOptions classifier;
  features::FeatureChoice features;
  /// For games: a classifier of its own for each number of plies, as in the thesis. It takes many games.
  bool per_length = false;
};

/// A classifier as the thesis has it: raw moves or a raw board in, and no ensemble or calibration.
class RawModel {
 public:
  /// Throws ModelError unless the examples hold at least two classes.
  RawModel(Task task, std::span<const Example> examples, const Recipe& recipe);
  /// The file's kind is the task's name.
  RawModel(Task task, std::string_view file);
  std::string save() const;

  learn::Features features(const Example& example) const;
  /// One for each class.
  std::vector<double> chances(const Example& example) const;
  /// Each move's share in a forest's decisions, such as "before1" for the last one played. Empty for other classifiers.
  const std::map<std::string, double>& importances() const { return importances_; }

 private:
  /// One yes-or-no question. With too few examples for a classifier, it answers with their rate.
  struct BinaryModel {
    double rate = 0.5;
    std::shared_ptr<const learn::Classifier> classifier;

    double chance(std::span<const float> row) const;
  };
  struct Bin {
    std::vector<std::string> columns;
    BinaryModel draw;
    /// In games: whether the side to move wins, if either does. Both colours then share what is learnt.
    BinaryModel yes;
  };

  std::size_t bin_of(const Example& example) const { return per_length_ ? example.history.plies() : 0; }
  Bin train_bin(std::span<const Example* const> examples, const learn::TrainingOptions& options) const;

  Task task_;
  learn::ClassifierKind kind_;
  features::FeatureChoice choice_;
  bool per_length_ = false;
  std::map<std::size_t, Bin> bins_;
  std::map<std::string, double> importances_;
};

/// The ten most important moves, as in "before1 21.1%, after1 15.3%".
std::string importance_text(const RawModel& model);

}  // namespace blindspot::training
