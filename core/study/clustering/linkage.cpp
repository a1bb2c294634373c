#include "core/study/clustering/linkage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

namespace blindspot::study {
namespace {

/// Follows nearest neighbours until two are each other's. A cluster goes by the number of one of its leaves.
std::vector<Dendrogram::Merge> merge_by_chain(std::vector<std::vector<float>> below) {
  const auto between = [&](std::size_t a, std::size_t b) -> float& { return below[std::max(a, b)][std::min(a, b)]; };
  std::vector<std::size_t> alive(below.size());
  std::iota(alive.begin(), alive.end(), 0);
  std::vector<Dendrogram::Merge> merges;
  for (std::vector<std::size_t> chain; alive.size() > 1;) {
    if (chain.empty()) chain.push_back(alive[0]);
    const std::size_t tip = chain.back();
    const std::size_t previous = chain.size() > 1 ? chain[chain.size() - 2] : tip;
    std::size_t nearest = previous;
    for (const std::size_t other : alive) {
      if (other != tip && (nearest == tip || between(tip, other) < between(tip, nearest))) nearest = other;
    }
    if (nearest != previous) {
      chain.push_back(nearest);
      continue;
    }
    chain.resize(chain.size() - 2);
    merges.push_back({nearest, tip, between(tip, nearest)});
    std::erase(alive, tip);
    for (const std::size_t other : alive) {
      if (other != nearest) between(nearest, other) = std::max(between(nearest, other), between(tip, other));
    }
  }
  return merges;
}

}  // namespace

Dendrogram joined(const std::array<Dendrogram, 2>& trees, std::array<std::vector<std::size_t>, 2> numbers) {
  Dendrogram whole{trees[0].leaves + trees[1].leaves};
  std::array<std::size_t, 2> done{};
  const auto next_height = [&](std::size_t part) {
    return done[part] < trees[part].merges.size() ? trees[part].merges[done[part]].height
                                                  : std::numeric_limits<double>::infinity();
  };
  while (whole.merges.size() < trees[0].merges.size() + trees[1].merges.size()) {
    const std::size_t part = next_height(1) < next_height(0) ? 1 : 0;
    const Dendrogram::Merge& merge = trees[part].merges[done[part]++];
    numbers[part].push_back(whole.leaves + whole.merges.size());
    whole.merges.push_back({numbers[part][merge.left], numbers[part][merge.right], merge.height});
  }
  const double highest = whole.merges.empty() ? 0 : whole.merges.back().height;
  whole.merges.push_back({numbers[0].back(), numbers[1].back(), highest > 0 ? 1.2 * highest : 1});
  return whole;
}

Dendrogram complete_linkage(std::size_t count, const std::function<double(std::size_t, std::size_t)>& distance,
                            int threads) {
  if (count > kMostForLinkage)
    throw Error(
        fmt::format("complete linkage takes at most {} games, not {}; use --method kmeans", kMostForLinkage, count));
  std::vector<std::vector<float>> below(count);
  in_parallel(count, threads, [&](std::size_t a) {
    below[a].resize(a);
    for (std::size_t b = 0; b < a; ++b) below[a][b] = static_cast<float>(distance(a, b));
  });
  Dendrogram tree{count, merge_by_chain(std::move(below))};
  std::stable_sort(tree.merges.begin(), tree.merges.end(),
                   [](const auto& a, const auto& b) { return a.height < b.height; });
  std::vector<std::size_t> node_of_leaf(count);
  std::iota(node_of_leaf.begin(), node_of_leaf.end(), 0);
  std::size_t next = count;
  for (Dendrogram::Merge& merge : tree.merges) {
    merge.left = std::exchange(node_of_leaf[merge.left], next++);
    merge.right = node_of_leaf[merge.right];
  }
  return tree;
}

Clustering Dendrogram::cut(std::size_t clusters) const {
  const std::size_t kept = leaves - std::min(clusters, leaves);
  std::vector<std::size_t> root(leaves + kept);
  std::iota(root.begin(), root.end(), 0);
  for (std::size_t merge = kept; merge-- > 0;)
    root[merges[merge].left] = root[merges[merge].right] = root[leaves + merge];
  std::map<std::size_t, std::size_t> numbers;
  Clustering clustering;
  for (std::size_t leaf = 0; leaf < leaves; ++leaf)
    clustering.push_back(numbers.try_emplace(root[leaf], numbers.size()).first->second);
  return clustering;
}

}  // namespace blindspot::study
