#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "core/study/clustering/points.hpp"

namespace blindspot::study {

/// It keeps the distance of every pair: 200 MB at this size.
inline constexpr std::size_t kMostForLinkage = 10'000;

struct Dendrogram {
  /// Leaves are numbered from 0, and each merge takes the next number.
  struct Merge {
    std::size_t left;
    std::size_t right;
    double height;
  };

  std::size_t leaves = 0;
  std::vector<Merge> merges;  ///< lowest first

  Clustering cut(std::size_t clusters) const;
};

/// Two trees under one root. `numbers` gives each of their leaves its number in the result.
Dendrogram joined(const std::array<Dendrogram, 2>& trees, std::array<std::vector<std::size_t>, 2> numbers);

/// Joins the two clusters whose furthest members are nearest, until one is left. Throws Error beyond the size limit.
Dendrogram complete_linkage(std::size_t count, const std::function<double(std::size_t, std::size_t)>& distance,
                            int threads);

}  // namespace blindspot::study
