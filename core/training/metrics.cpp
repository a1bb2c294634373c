#include "core/training/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <numeric>
#include <vector>

#include "core/base/random.hpp"

namespace blindspot::training {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

template <class Measure>
double mean_of(Observations observations, Measure measure) {
  double sum = 0;
  for (const Observation& observation : observations) sum += measure(observation);
  return observations.empty() ? kUndefined : sum / static_cast<double>(observations.size());
}

std::vector<Observation> by_chance(Observations observations) {
  std::vector<Observation> sorted(observations.begin(), observations.end());
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Observation& a, const Observation& b) { return a.chance < b.chance; });
  return sorted;
}

std::vector<Observation> picked(Observations observations, std::span<const std::size_t> indices) {
  std::vector<Observation> chosen;
  chosen.reserve(indices.size());
  for (const std::size_t at : indices) chosen.push_back(observations[at]);
  return chosen;
}

template <class Statistic>
Estimate resample(Observations observations, Statistic statistic) {
  constexpr int kRounds = 400;
  std::map<std::uint64_t, std::vector<std::size_t>> by_cluster;
  for (std::size_t at = 0; at < observations.size(); ++at) by_cluster[observations[at].cluster].push_back(at);
  std::vector<const std::vector<std::size_t>*> clusters;
  clusters.reserve(by_cluster.size());
  for (const auto& [cluster, indices] : by_cluster) clusters.push_back(&indices);

  std::vector<std::size_t> indices(observations.size());
  std::iota(indices.begin(), indices.end(), 0);
  const double value = statistic(indices);
  Random random(1);
  std::vector<double> values;
  for (int round = 0; round < kRounds && clusters.size() > 1; ++round) {
    indices.clear();
    for (std::size_t draw = 0; draw < clusters.size(); ++draw) {
      const auto& drawn = *clusters[random.below(clusters.size())];
      indices.insert(indices.end(), drawn.begin(), drawn.end());
    }
    if (const double resampled = statistic(indices); !std::isnan(resampled)) values.push_back(resampled);
  }
  if (values.empty()) return {value, kUndefined, kUndefined};
  std::sort(values.begin(), values.end());
  return {value, values[values.size() / 40], values[values.size() - 1 - values.size() / 40]};
}

}  // namespace

double base_rate(Observations observations) {
  return mean_of(observations, [](const Observation& f) { return f.happened ? 1 : 0; });
}

double mean_chance(Observations observations) {
  return mean_of(observations, [](const Observation& f) { return f.chance; });
}

double auc(Observations observations) {
  const auto sorted = by_chance(observations);
  double positives = 0;
  double negatives = 0;
  double pairs_in_order = 0;
  for (auto tie = sorted.begin(); tie != sorted.end();) {
    const auto end = std::find_if(tie + 1, sorted.end(), [&](const Observation& f) { return f.chance != tie->chance; });
    const auto yes = static_cast<double>(std::count_if(tie, end, [](const Observation& f) { return f.happened; }));
    const double no = static_cast<double>(end - tie) - yes;
    pairs_in_order += yes * (negatives + no / 2);
    positives += yes;
    negatives += no;
    tie = end;
  }
  return positives * negatives == 0 ? kUndefined : pairs_in_order / (positives * negatives);
}

double balanced_accuracy(Observations observations) {
  const double rate = base_rate(observations);
  if (!(rate > 0 && rate < 1)) return kUndefined;
  return mean_of(observations, [&](const Observation& f) {
    return (f.chance > rate) != f.happened ? 0 : 0.5 / (f.happened ? rate : 1 - rate);
  });
}

double plain_accuracy(Observations observations) {
  return mean_of(observations, [](const Observation& f) {
    return f.chance == 0.5 ? 0.5 : (f.chance > 0.5) == f.happened ? 1 : 0;
  });
}

double calibration_error(Observations observations) {
  constexpr std::size_t kBins = 10;
  if (observations.size() < kBins) return kUndefined;
  const auto sorted = by_chance(observations);
  double gaps = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const std::size_t first = bin * sorted.size() / kBins;
    const auto members = std::span(sorted).subspan(first, (bin + 1) * sorted.size() / kBins - first);
    gaps += std::abs(mean_chance(members) - base_rate(members));
  }
  return gaps / kBins;
}

double log_loss(Observations observations) {
  return mean_of(observations,
                 [](const Observation& f) { return -std::log(std::max(f.happened ? f.chance : 1 - f.chance, 1e-6)); });
}

Estimate bootstrap(Observations observations, const Metric& metric) {
  return resample(observations,
                  [&](std::span<const std::size_t> indices) { return metric(picked(observations, indices)); });
}

Estimate bootstrap_difference(Observations ours, Observations theirs, const Metric& metric) {
  return resample(ours, [&](std::span<const std::size_t> indices) {
    return metric(picked(ours, indices)) - metric(picked(theirs, indices));
  });
}

}  // namespace blindspot::training
