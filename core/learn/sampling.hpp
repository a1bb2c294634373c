#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Seeded choices of rows for training and testing.

namespace blindspot::learn {

/// Each row's fold. The rows of one cluster, such as a game, share theirs.
std::vector<std::size_t> folds_by_cluster(std::span<const std::uint64_t> clusters, std::size_t folds,
                                          std::uint64_t seed);

struct Split {
  std::vector<std::size_t> seen;
  std::vector<std::size_t> unseen;
};
Split hold_out(std::span<const std::size_t> folds, std::size_t unseen_fold);

/// As many rows labelled 0 as labelled 1, in their order.
std::vector<std::size_t> balanced_rows(std::span<const float> labels, std::uint64_t seed);

template <class Values>
auto only_rows(const Values& values, std::span<const std::size_t> rows) {
  std::vector<typename Values::value_type> chosen;
  chosen.reserve(rows.size());
  for (const std::size_t row : rows) chosen.push_back(values[row]);
  return chosen;
}

}  // namespace blindspot::learn
