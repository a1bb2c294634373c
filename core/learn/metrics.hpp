#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace blindspot {

/// A predicted chance and what happened.
struct Forecast {
  double chance;
  bool happened;
  std::uint64_t cluster = 0;  ///< forecasts of one cluster, such as a game, are not independent
};

using Forecasts = std::span<const Forecast>;

// Each is NaN where the forecasts do not define it, as when all have the same outcome.

double base_rate(Forecasts forecasts);
double mean_chance(Forecasts forecasts);
/// The area under the ROC curve; ties count half.
double auc(Forecasts forecasts);
/// The mean of both classes' recall, with the cut at the base rate.
double balanced_accuracy(Forecasts forecasts);
/// The share on the right side of one half; exactly one half counts half.
double plain_accuracy(Forecasts forecasts);
/// The mean gap between predicted and observed rates, over ten bins of equal count.
double calibration_error(Forecasts forecasts);
double log_loss(Forecasts forecasts);

/// A figure with its 95% interval.
struct Estimate {
  double value;
  double low;
  double high;
};

using Metric = std::function<double(Forecasts)>;

/// Resamples whole clusters.
Estimate bootstrap(Forecasts forecasts, const Metric& metric);
/// Of `metric(ours) - metric(theirs)`, for two sets of forecasts of the same events in the same order.
Estimate bootstrap_difference(Forecasts ours, Forecasts theirs, const Metric& metric);

}  // namespace blindspot
