#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/study/clustering/points.hpp"

namespace blindspot::study {

/// Lloyd's method from the best of several k-means++ starts. Those are tried on a sample, and the passes over all the
/// points are limited, so the time grows in step with the points. Gives fewer clusters if there are fewer distinct
/// points.
Clustering k_means(std::span<const Point> points, std::size_t clusters, std::uint64_t seed, int threads);

/// From -1 to 1: how much nearer the points are to their own centre than to the next. A point on its own counts 0.
struct Silhouette {
  double mean = 0;
  double of_weakest_cluster = 0;
};
Silhouette silhouette(std::span<const Point> points, const Clustering& clustering);

/// Up to `count` of the points, at random.
std::vector<Point> sample_of(std::span<const Point> points, std::size_t count, std::uint64_t seed);

}  // namespace blindspot::study
