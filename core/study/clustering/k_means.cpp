#include "core/study/clustering/k_means.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/learn/sampling.hpp"

namespace blindspot::study {
namespace {

struct Fit {
  std::vector<Centre> centres;
  Clustering clustering;
  double spread = HUGE_VAL;
};

std::vector<Centre> centres_of(std::span<const Point> points, const Clustering& clustering) {
  std::vector<Centre> centres;
  for (const auto& members : members_of(clustering)) {
    if (!members.empty()) centres.emplace_back(points, members);
  }
  return centres;
}

/// Each new centre is the best of a few points, drawn by their squared distance from the centres so far.
std::vector<Centre> spread_out_centres(std::span<const Point> points, std::size_t count, Random& random) {
  std::vector<Centre> centres;
  std::vector<double> gaps(points.size(), 1e100);
  for (double total = 1e100 * static_cast<double>(points.size()); centres.size() < count && total > 1e-9;) {
    std::vector<double> running(gaps.size());
    std::partial_sum(gaps.begin(), gaps.end(), running.begin());
    std::vector<double> best_gaps;
    std::size_t best = 0;
    total = HUGE_VAL;
    for (int attempt = 0; attempt < (centres.empty() ? 1 : 3); ++attempt) {
      const std::size_t drawn =
          std::upper_bound(running.begin(), running.end() - 1, random.unit() * running.back()) - running.begin();
      const Centre centre(points, {&drawn, 1});
      std::vector<double> new_gaps = gaps;
      for (std::size_t at = 0; at < points.size(); ++at)
        new_gaps[at] = std::min(gaps[at], centre.squared_distance(points[at]));
      const double new_total = std::accumulate(new_gaps.begin(), new_gaps.end(), 0.0);
      if (new_total >= total) continue;
      total = new_total;
      best = drawn;
      best_gaps = std::move(new_gaps);
    }
    centres.emplace_back(points, std::span(&best, 1));
    gaps = std::move(best_gaps);
  }
  return centres;
}

Fit settle(std::span<const Point> points, std::vector<Centre> centres) {
  constexpr int kMostPasses = 25;
  Fit fit{std::move(centres), Clustering(points.size())};
  for (int pass = 0; pass < kMostPasses; ++pass) {
    double spread = 0;
    for (std::size_t at = 0; at < points.size(); ++at) {
      double nearest = HUGE_VAL;
      for (std::size_t cluster = 0; cluster < fit.centres.size(); ++cluster) {
        const double gap = fit.centres[cluster].squared_distance(points[at]);
        if (gap < nearest) fit.clustering[at] = cluster;
        nearest = std::min(nearest, gap);
      }
      spread += nearest;
    }
    if (spread >= std::exchange(fit.spread, spread) * (1 - 1e-5)) break;
    fit.centres = centres_of(points, fit.clustering);
  }
  return fit;
}

}  // namespace

std::vector<Point> sample_of(std::span<const Point> points, std::size_t count, std::uint64_t seed) {
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  order.resize(std::min(count, order.size()));
  return learn::only_rows(points, order);
}

Clustering k_means(std::span<const Point> points, std::size_t clusters, std::uint64_t seed, int threads) {
  const auto sample = sample_of(points, std::max<std::size_t>(2000, 20 * clusters), seed);
  std::vector<Fit> fits(sample.size() <= 500 ? 40 : 10);
  in_parallel(fits.size(), threads, [&](std::size_t start) {
    Random random(seed * 100 + start);
    fits[start] = settle(sample, spread_out_centres(sample, clusters, random));
  });
  const auto best =
      std::min_element(fits.begin(), fits.end(), [](const Fit& a, const Fit& b) { return a.spread < b.spread; });
  return settle(points, best->centres).clustering;
}

Silhouette silhouette(std::span<const Point> points, const Clustering& clustering) {
  auto members = members_of(clustering);
  std::erase_if(members, [](const auto& some) { return some.empty(); });
  const auto centres = centres_of(points, clustering);
  Silhouette result{0, 1};
  for (std::size_t own = 0; own < members.size(); ++own) {
    const auto size = static_cast<double>(members[own].size());
    double sum = 0;
    for (const std::size_t member : members[own]) {
      if (size < 2 || members.size() < 2) break;
      // From the centre of the others, or small clusters would flatter themselves.
      const double inside = std::sqrt(centres[own].squared_distance(points[member])) * size / (size - 1);
      double outside = HUGE_VAL;
      for (std::size_t other = 0; other < centres.size(); ++other) {
        if (other != own) outside = std::min(outside, std::sqrt(centres[other].squared_distance(points[member])));
      }
      sum += (outside - inside) / std::max({inside, outside, 1e-12});
    }
    result = {result.mean + sum / static_cast<double>(points.size()), std::min(result.of_weakest_cluster, sum / size)};
  }
  return result;
}

}  // namespace blindspot::study
