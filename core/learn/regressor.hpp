#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/perceptron.hpp"
#include "core/learn/standardiser.hpp"

namespace blindspot::learn {

/// A predicted number, and the standard deviation of its error.
struct Guess {
  double mean = 0;
  double deviation = 1;
};

struct RegressionPlan {
  /// Passes over some of the rows, with a rate that rises briefly and then falls to nothing.
  struct Stage {
    std::vector<std::size_t> rows;  ///< a row that is listed twice counts twice
    int epochs;
    float rate;
  };

  std::vector<std::size_t> hidden;
  std::vector<Stage> stages;
  float weight_decay = 0;
  std::size_t members = 2;
  std::uint64_t seed = 1;
  int threads = 1;
  /// Told, on any thread, of each share of the whole work that is done. May be empty.
  std::function<void(double)> on_progress;
};

/// A number from named features: the mean of a few perceptrons, which also learn how far off they are.
class Regressor {
 public:
  Regressor(const Dataset& data, const RegressionPlan& plan);
  explicit Regressor(ModelReader& reader);
  void save(ModelWriter& writer) const;

  const std::vector<std::string>& columns() const { return columns_; }
  Guess guess(const Features& features) const { return guess(features.pick(columns_)); }
  /// For a row with the columns that it was trained on.
  Guess guess(std::span<const float> row) const;

 private:
  Perceptron::Shape shape() const { return {columns_.size(), hidden_, 2}; }
  Perceptron train_member(const Dataset& data, const RegressionPlan& plan, std::uint64_t seed) const;

  std::vector<std::string> columns_;
  Standardiser scale_;
  Guess labels_;  // their mean and spread
  std::vector<std::size_t> hidden_;
  std::vector<Perceptron> members_;
};

}  // namespace blindspot::learn
