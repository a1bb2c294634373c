#include "core/learn/platt_scaling.hpp"

#include <cstddef>

#include "core/learn/probability.hpp"

namespace blindspot::learn {

PlattScaling PlattScaling::fit(std::span<const double> scores, std::span<const float> labels) {
  constexpr double kPull = 2;
  constexpr int kRounds = 200;
  double slope = 1;
  double offset = 0;
  for (int round = 0; round < kRounds; ++round) {
    double slope_error = kPull * (slope - 1);
    double offset_error = kPull * offset;
    // With the largest curvature that a logistic can have, one quarter, no step overshoots.
    double slope_curve = kPull;
    double mixed_curve = 0;
    double offset_curve = kPull;
    for (std::size_t at = 0; at < labels.size(); ++at) {
      const double error = sigmoid(slope * scores[at] + offset) - labels[at];
      slope_error += error * scores[at];
      offset_error += error;
      slope_curve += scores[at] * scores[at] / 4;
      mixed_curve += scores[at] / 4;
      offset_curve += 0.25;
    }
    const double determinant = slope_curve * offset_curve - mixed_curve * mixed_curve;
    slope -= (offset_curve * slope_error - mixed_curve * offset_error) / determinant;
    offset -= (slope_curve * offset_error - mixed_curve * slope_error) / determinant;
  }
  return {slope, offset};
}

}  // namespace blindspot::learn
