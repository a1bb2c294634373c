#pragma once

#include <span>

namespace blindspot::learn {

/// Turns a classifier's scores into log-odds that match how often it is right.
struct PlattScaling {
  double slope = 1;
  double offset = 0;

  /// Logistic regression on one number. A weak pull towards no change keeps it sane on small or separable sets.
  static PlattScaling fit(std::span<const double> scores, std::span<const float> labels);
  double operator()(double score) const { return slope * score + offset; }
};

}  // namespace blindspot::learn
