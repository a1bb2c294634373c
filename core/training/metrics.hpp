#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace blindspot::training {

/// A predicted chance and what happened.
struct Observation {
  double chance;
  bool happened;
  std::uint64_t cluster = 0;  ///< forecasts of one cluster, such as a game, are not independent
};

using Observations = std::span<const Observation>;

// Each is NaN where the forecasts do not define it, as when all have the same outcome.

double base_rate(Observations observations);
double mean_chance(Observations observations);
/// The area under the ROC curve; ties count half.
double auc(Observations observations);
/// The mean of both classes' recall, with the cut at the base rate.
double balanced_accuracy(Observations observations);
/// The share on the right side of one half; exactly one half counts half.
double plain_accuracy(Observations observations);
/// The mean gap between predicted and observed rates, over ten bins of equal count.
double calibration_error(Observations observations);
double log_loss(Observations observations);

/// A figure with its 95% interval.
struct Estimate {
  double value;
  double low;
  double high;
};

using Metric = std::function<double(Observations)>;

/// Resamples whole clusters.
Estimate bootstrap(Observations observations, const Metric& metric);
/// Of `metric(ours) - metric(theirs)`, for two sets of forecasts of the same events in the same order.
Estimate bootstrap_difference(Observations ours, Observations theirs, const Metric& metric);

}  // namespace blindspot::training
