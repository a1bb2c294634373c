#include "core/learn/random_forest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::learn {
namespace {

constexpr std::size_t kMostBins = 64;

/// A column as small numbers, so that a split is found by counting and not by sorting. Bin 0 is "missing".
struct BinnedColumn {
  BinnedColumn() = default;
  BinnedColumn(const Dataset& data, std::size_t column) {
    std::vector<float> values(data.size());
    for (std::size_t at = 0; at < data.size(); ++at) values[at] = data.row(at)[column];
    find_floors(values);
    bins.reserve(values.size());
    for (const float value : values) {
      bins.push_back(std::isnan(value) ? 0 : std::upper_bound(floors.begin(), floors.end(), value) - floors.begin());
    }
  }

  /// Each distinct value if they are few, and else quantiles.
  void find_floors(std::vector<float> values) {
    std::erase_if(values, [](float value) { return std::isnan(value); });
    for (const float value : values) {
      const auto at = std::lower_bound(floors.begin(), floors.end(), value);
      if (at == floors.end() || *at != value) floors.insert(at, value);
      if (floors.size() == kMostBins) break;
    }
    if (floors.size() < kMostBins) return;
    std::sort(values.begin(), values.end());
    floors.clear();
    for (std::size_t bin = 0; bin + 1 < kMostBins; ++bin)
      floors.push_back(values[bin * values.size() / (kMostBins - 1)]);
    floors.erase(std::unique(floors.begin(), floors.end()), floors.end());
  }

  std::vector<float> floors;  ///< the least value of bin 1, 2 and so on
  std::vector<std::uint8_t> bins;
};

struct Tally {
  std::uint32_t all = 0;
  std::uint32_t yes = 0;

  void add(Tally other) {
    all += other.all;
    yes += other.yes;
  }
  Tally less(Tally part) const { return {all - part.all, yes - part.yes}; }
  double impurity() const { return static_cast<double>(yes) * (all - yes) / all; }
};

class TreeGrower {
 public:
  TreeGrower(std::span<const BinnedColumn> columns, std::span<const float> labels, std::uint64_t seed)
      : gains(columns.size()), columns_(columns), random_(seed), order_(columns.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::vector<std::uint32_t> draws(labels.size());
    for (std::size_t draw = 0; draw < labels.size(); ++draw) ++draws[random_.below(labels.size())];
    std::vector<Drawn> rows;
    Tally total;
    for (std::uint32_t row = 0; row < labels.size(); ++row) {
      if (draws[row] == 0) continue;
      rows.push_back({row, {draws[row], labels[row] == 1 ? draws[row] : 0}});
      total.add(rows.back().tally);
    }
    for (pending_.push_back({tree.add_root(), rows, total}); !pending_.empty();) {
      const Branch branch = pending_.back();
      pending_.pop_back();
      grow(branch);
    }
  }

  TreeList tree;
  std::vector<double> gains;

 private:
  struct Drawn {
    std::uint32_t row;
    Tally tally;
  };
  struct Branch {
    std::uint32_t node;
    std::span<Drawn> rows;
    Tally tally;
  };
  struct Cut {
    double gain = -1;
    std::size_t column = 0;
    std::size_t first_right_bin = 0;
    Tally left;
  };

  void grow(const Branch& branch) {
    Cut best;
    const bool is_pure = branch.tally.yes == 0 || branch.tally.yes == branch.tally.all;
    const auto wanted = static_cast<std::size_t>(std::sqrt(static_cast<double>(order_.size())));
    for (std::size_t tried = 0; !is_pure && tried < order_.size() && (tried < wanted || best.gain < 0); ++tried) {
      std::swap(order_[tried], order_[tried + random_.below(order_.size() - tried)]);
      try_column(branch, order_[tried], best);
    }
    if (best.gain < 0)
      return tree.set_value(branch.node, static_cast<float>(branch.tally.yes) / static_cast<float>(branch.tally.all));
    const BinnedColumn& column = columns_[best.column];
    const auto middle = std::partition(branch.rows.begin(), branch.rows.end(), [&](const Drawn& drawn) {
      return column.bins[drawn.row] < best.first_right_bin;
    });
    const std::uint32_t left = tree.split(branch.node, best.column, column.floors[best.first_right_bin - 1], false);
    gains[best.column] += best.gain;
    pending_.push_back({left, {branch.rows.begin(), middle}, best.left});
    pending_.push_back({left + 1, {middle, branch.rows.end()}, branch.tally.less(best.left)});
  }

  void try_column(const Branch& branch, std::size_t number, Cut& best) {
    const BinnedColumn& column = columns_[number];
    const std::size_t bins = column.floors.size() + 1;
    std::fill_n(histogram_.begin(), bins, Tally());
    for (const Drawn& drawn : branch.rows) histogram_[column.bins[drawn.row]].add(drawn.tally);
    Tally left;
    for (std::size_t bin = 0; bin < bins; left.add(histogram_[bin++])) {
      if (left.all == 0 || histogram_[bin].all == 0) continue;
      const double gain = std::max(0.0, branch.tally.impurity() - left.impurity() - branch.tally.less(left).impurity());
      if (gain > best.gain) best = {gain, number, bin, left};
    }
  }

  std::span<const BinnedColumn> columns_;
  Random random_;
  std::vector<std::size_t> order_;
  std::vector<Branch> pending_;
  std::array<Tally, kMostBins> histogram_;
};

}  // namespace

RandomForest::RandomForest(const Dataset& data, const TrainingOptions& options) : importances_(data.columns().size()) {
  std::vector<BinnedColumn> columns(data.columns().size());
  in_parallel(columns.size(), options.threads, [&](std::size_t column) { columns[column] = {data, column}; });
  std::vector<std::optional<TreeGrower>> grown(options.forest_size);
  in_parallel(grown.size(), options.threads,
              [&](std::size_t tree) { grown[tree].emplace(columns, data.labels(), options.seed * 100'003 + tree); });
  for (const auto& one : grown) {
    trees_.append(one->tree);
    const double total = std::max(std::accumulate(one->gains.begin(), one->gains.end(), 0.0), 1e-12);
    for (std::size_t column = 0; column < columns.size(); ++column)
      importances_[column] += one->gains[column] / total / options.forest_size;
  }
}

RandomForest::RandomForest(ModelReader& reader, std::size_t columns)
    : trees_(reader, columns), importances_(reader.get_numbers<double>(columns)) {
  ModelReader::require(trees_.size() > 0);
}

void RandomForest::save(ModelWriter& writer) const {
  trees_.save(writer);
  writer.put_list<double>(importances_);
}

double RandomForest::log_odds(std::span<const float> row) const {
  double sum = 0.5;  // one undecided tree more, so that a unanimous forest is not infinitely sure
  for (std::size_t tree = 0; tree < trees_.size(); ++tree) sum += trees_.leaf_value(tree, row);
  return logit(sum / static_cast<double>(trees_.size() + 1));
}

double RandomForest::vote_share(std::span<const float> row) const {
  double votes = 0;
  for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
    const float share = trees_.leaf_value(tree, row);
    votes += share > 0.5F ? 1 : share < 0.5F ? 0 : 0.5;
  }
  return votes / static_cast<double>(trees_.size());
}

}  // namespace blindspot::learn
