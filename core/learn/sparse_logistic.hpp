#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/learn/dataset.hpp"
#include "core/learn/standardiser.hpp"

namespace blindspot::learn {

/// Logistic regression with an elastic net: few columns get a weight, so it learns from few examples and can be read.
/// Both classes weigh the same.
class SparseLogistic {
 public:
  /// Chooses the penalty by cross-validation, and fills `cross_validated` with each row's log-odds from the fit
  /// that did not see it. The data must hold at least two rows of each class.
  SparseLogistic(const Dataset& data, std::uint64_t seed, std::vector<double>& cross_validated);

  double log_odds(std::span<const float> row) const;
  /// For each column, the change in the log-odds that one standard deviation of it makes.
  std::vector<double> effects() const;

 private:
  Standardiser scale_;
  std::vector<double> spreads_;  // of the standardised columns
  std::vector<double> weights_;  // the bias is last
};

}  // namespace blindspot::learn
