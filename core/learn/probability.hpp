#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace blindspot::learn {

inline double sigmoid(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// Finite also for 0 and 1.
inline double logit(double probability) {
  const double bounded = std::clamp(probability, 1e-6, 1 - 1e-6);
  return std::log(bounded / (1 - bounded));
}

/// Turns scores, of which there must be at least one, into probabilities in place.
inline void softmax(std::span<float> scores) {
  const float top = *std::max_element(scores.begin(), scores.end());
  float total = 0;
  for (float& score : scores) total += score = std::exp(score - top);
  for (float& score : scores) score /= total;
}

}  // namespace blindspot::learn
