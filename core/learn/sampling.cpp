#include "core/learn/sampling.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <numeric>

#include "core/base/random.hpp"

namespace blindspot::learn {

std::vector<std::size_t> folds_by_cluster(std::span<const std::uint64_t> clusters, std::size_t folds,
                                          std::uint64_t seed) {
  std::map<std::uint64_t, std::size_t> fold_of_cluster;
  for (const std::uint64_t cluster : clusters) fold_of_cluster[cluster];
  std::vector<std::size_t> order(fold_of_cluster.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  auto at = order.begin();
  for (auto& [cluster, fold] : fold_of_cluster) fold = *at++ % folds;
  std::vector<std::size_t> assigned;
  for (const std::uint64_t cluster : clusters) assigned.push_back(fold_of_cluster[cluster]);
  return assigned;
}

Split hold_out(std::span<const std::size_t> folds, std::size_t unseen_fold) {
  Split split;
  for (std::size_t row = 0; row < folds.size(); ++row)
    (folds[row] == unseen_fold ? split.unseen : split.seen).push_back(row);
  return split;
}

std::vector<std::size_t> balanced_rows(std::span<const float> labels, std::uint64_t seed) {
  std::array<std::vector<std::size_t>, 2> by_label;
  for (std::size_t row = 0; row < labels.size(); ++row) by_label[labels[row] == 1 ? 1 : 0].push_back(row);
  const std::size_t each = std::min(by_label[0].size(), by_label[1].size());
  Random random(seed);
  std::vector<std::size_t> kept;
  for (auto& rows : by_label) {
    random.shuffle(rows);
    rows.resize(each);
    kept.insert(kept.end(), rows.begin(), rows.end());
  }
  std::sort(kept.begin(), kept.end());
  return kept;
}

}  // namespace blindspot::learn
