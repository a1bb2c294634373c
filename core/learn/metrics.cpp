#include "core/learn/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "core/learn/random.hpp"

namespace blindspot {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

template <class Measure>
double mean_of(Forecasts forecasts, Measure measure) {
  double sum = 0;
  for (const Forecast& forecast : forecasts) sum += measure(forecast);
  return forecasts.empty() ? kUndefined : sum / static_cast<double>(forecasts.size());
}

std::vector<Forecast> by_chance(Forecasts forecasts) {
  std::vector<Forecast> sorted(forecasts.begin(), forecasts.end());
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Forecast& a, const Forecast& b) { return a.chance < b.chance; });
  return sorted;
}

std::vector<Forecast> picked(Forecasts forecasts, std::span<const std::size_t> places) {
  std::vector<Forecast> chosen;
  chosen.reserve(places.size());
  for (const std::size_t place : places) chosen.push_back(forecasts[place]);
  return chosen;
}

template <class Statistic>
Estimate resample(Forecasts forecasts, Statistic statistic) {
  constexpr int kRounds = 400;
  std::map<std::uint64_t, std::vector<std::size_t>> by_cluster;
  for (std::size_t place = 0; place < forecasts.size(); ++place) by_cluster[forecasts[place].cluster].push_back(place);
  std::vector<const std::vector<std::size_t>*> clusters;
  clusters.reserve(by_cluster.size());
  for (const auto& [cluster, places] : by_cluster) clusters.push_back(&places);

  std::vector<std::size_t> places(forecasts.size());
  std::iota(places.begin(), places.end(), 0);
  const double value = statistic(places);
  Random random(1);
  std::vector<double> values;
  for (int round = 0; round < kRounds && clusters.size() > 1; ++round) {
    places.clear();
    for (std::size_t draw = 0; draw < clusters.size(); ++draw) {
      const auto& drawn = *clusters[random.below(clusters.size())];
      places.insert(places.end(), drawn.begin(), drawn.end());
    }
    if (const double resampled = statistic(places); !std::isnan(resampled)) values.push_back(resampled);
  }
  if (values.empty()) return {value, kUndefined, kUndefined};
  std::sort(values.begin(), values.end());
  return {value, values[values.size() / 40], values[values.size() - 1 - values.size() / 40]};
}

}  // namespace

double base_rate(Forecasts forecasts) {
  return mean_of(forecasts, [](const Forecast& f) { return f.happened ? 1 : 0; });
}

double mean_chance(Forecasts forecasts) {
  return mean_of(forecasts, [](const Forecast& f) { return f.chance; });
}

double auc(Forecasts forecasts) {
  const auto sorted = by_chance(forecasts);
  double positives = 0;
  double negatives = 0;
  double pairs_in_order = 0;
  for (auto tie = sorted.begin(); tie != sorted.end();) {
    const auto end = std::find_if(tie + 1, sorted.end(), [&](const Forecast& f) { return f.chance != tie->chance; });
    const auto yes = static_cast<double>(std::count_if(tie, end, [](const Forecast& f) { return f.happened; }));
    const double no = static_cast<double>(end - tie) - yes;
    pairs_in_order += yes * (negatives + no / 2);
    positives += yes;
    negatives += no;
    tie = end;
  }
  return positives * negatives == 0 ? kUndefined : pairs_in_order / (positives * negatives);
}

double balanced_accuracy(Forecasts forecasts) {
  const double rate = base_rate(forecasts);
  if (!(rate > 0 && rate < 1)) return kUndefined;
  return mean_of(forecasts, [&](const Forecast& f) {
    return (f.chance > rate) != f.happened ? 0 : 0.5 / (f.happened ? rate : 1 - rate);
  });
}

double plain_accuracy(Forecasts forecasts) {
  return mean_of(forecasts, [](const Forecast& f) {
    return f.chance == 0.5 ? 0.5 : (f.chance > 0.5) == f.happened ? 1 : 0;
  });
}

double calibration_error(Forecasts forecasts) {
  constexpr std::size_t kBins = 10;
  if (forecasts.size() < kBins) return kUndefined;
  const auto sorted = by_chance(forecasts);
  double gaps = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const std::size_t first = bin * sorted.size() / kBins;
    const auto members = std::span(sorted).subspan(first, (bin + 1) * sorted.size() / kBins - first);
    gaps += std::abs(mean_chance(members) - base_rate(members));
  }
  return gaps / kBins;
}

double log_loss(Forecasts forecasts) {
  return mean_of(forecasts,
                 [](const Forecast& f) { return -std::log(std::max(f.happened ? f.chance : 1 - f.chance, 1e-6)); });
}

Estimate bootstrap(Forecasts forecasts, const Metric& metric) {
  return resample(forecasts, [&](std::span<const std::size_t> places) { return metric(picked(forecasts, places)); });
}

Estimate bootstrap_difference(Forecasts ours, Forecasts theirs, const Metric& metric) {
  return resample(ours, [&](std::span<const std::size_t> places) {
    return metric(picked(ours, places)) - metric(picked(theirs, places));
  });
}

}  // namespace blindspot
