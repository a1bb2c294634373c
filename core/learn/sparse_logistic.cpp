#include "core/learn/sparse_logistic.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "core/base/random.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::learn {
namespace {

constexpr std::size_t kFolds = 5;
/// From strong to weak: each fit starts from the one before.
constexpr std::array kPenalties{0.1, 0.06, 0.035, 0.02, 0.01, 0.005, 0.002};

using Columns = std::vector<std::vector<float>>;

/// Coordinate descent under the bound of one quarter on the logistic's curvature, which never overshoots.
class Descent {
 public:
  /// `shares` weigh the rows, and add up to one.
  Descent(const Columns& columns, std::span<const float> labels, std::vector<float> shares)
      : weights(columns.size()),
        log_odds(labels.size()),
        columns_(columns),
        labels_(labels),
        shares_(std::move(shares)) {
    for (const auto& column : columns) {
      double curve = 0;
      for (std::size_t row = 0; row < labels.size(); ++row) curve += shares_[row] * column[row] * column[row] / 4;
      curves_.push_back(curve);
    }
  }

  void settle(double penalty) {
    std::vector<float> errors(labels_.size());
    for (int sweep = 0; sweep < 100; ++sweep) {
      for (std::size_t row = 0; row < errors.size(); ++row)
        errors[row] = shares_[row] * (static_cast<float>(sigmoid(log_odds[row])) - labels_[row]);
      double largest_step = 0;
      for (std::size_t column = 0; column < columns_.size(); ++column) {
        const bool is_bias = column + 1 == columns_.size();
        largest_step = std::max(largest_step, std::abs(step(column, is_bias ? 0 : penalty, errors)));
      }
      if (largest_step < 2e-3) break;
    }
  }

  std::vector<double> weights;
  std::vector<float> log_odds;

 private:
  double step(std::size_t column, double penalty, std::vector<float>& errors) {
    const auto& values = columns_[column];
    float slope = 0;
#pragma omp simd reduction(+ : slope)
    for (std::size_t row = 0; row < errors.size(); ++row) slope += errors[row] * values[row];
    const double pull = curves_[column] * weights[column] - slope;
    const double wanted =
        std::copysign(std::max(std::abs(pull) - penalty / 2, 0.0), pull) / (curves_[column] + penalty / 2);
    const auto change = static_cast<float>(wanted - weights[column]);
    if (change == 0) return 0;
    weights[column] = wanted;
    for (std::size_t row = 0; row < errors.size(); ++row) {
      log_odds[row] += change * values[row];
      errors[row] += change * values[row] * shares_[row] / 4;
    }
    return change;
  }

  const Columns& columns_;
  std::span<const float> labels_;
  std::vector<float> shares_;
  std::vector<double> curves_;
};

/// Half for each class, and nothing for the fold left out.
std::vector<float> row_shares(std::span<const float> labels, std::span<const std::size_t> folds, std::size_t left_out) {
  std::array<float, 2> counts{};
  for (std::size_t row = 0; row < labels.size(); ++row)
    counts[labels[row] == 1 ? 1 : 0] += folds[row] == left_out ? 0 : 1;
  std::vector<float> shares;
  for (std::size_t row = 0; row < labels.size(); ++row)
    shares.push_back(folds[row] == left_out ? 0 : 0.5F / counts[labels[row] == 1 ? 1 : 0]);
  return shares;
}

/// Each class is spread evenly over the folds.
std::vector<std::size_t> stratified_folds(std::span<const float> labels, std::uint64_t seed) {
  std::vector<std::size_t> order(labels.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  std::array<std::size_t, 2> dealt{};
  std::vector<std::size_t> folds(labels.size());
  for (const std::size_t row : order) folds[row] = dealt[labels[row] == 1 ? 1 : 0]++ % kFolds;
  return folds;
}

}  // namespace

SparseLogistic::SparseLogistic(const Dataset& data, std::uint64_t seed, std::vector<double>& cross_validated)
    : scale_(data), spreads_(scale_.size()) {
  const auto labels = data.labels();
  Columns columns(scale_.size() + 1, std::vector<float>(data.size(), 1));
  for (std::size_t row = 0; row < data.size(); ++row) {
    const auto values = scale_.apply(data.row(row));
    for (std::size_t column = 0; column < values.size(); ++column) {
      columns[column][row] = values[column];
      spreads_[column] += values[column] * values[column] / static_cast<double>(data.size());
    }
  }
  for (double& spread : spreads_) spread = std::sqrt(spread);

  const auto folds = stratified_folds(labels, seed);
  const auto all_shares = row_shares(labels, folds, kFolds);
  std::vector unseen(kPenalties.size(), std::vector<double>(data.size()));
  std::array<double, kPenalties.size()> losses{};
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    Descent descent(columns, labels, row_shares(labels, folds, fold));
    for (std::size_t level = 0; level < kPenalties.size(); ++level) {
      descent.settle(kPenalties[level]);
      for (std::size_t row = 0; row < data.size(); ++row) {
        if (folds[row] != fold) continue;
        unseen[level][row] = descent.log_odds[row];
        losses[level] -= all_shares[row] * std::log(sigmoid((2 * labels[row] - 1) * descent.log_odds[row]));
      }
    }
  }
  const std::size_t best = std::min_element(losses.begin(), losses.end()) - losses.begin();
  cross_validated = std::move(unseen[best]);
  Descent descent(columns, labels, all_shares);
  for (std::size_t level = 0; level <= best; ++level) descent.settle(kPenalties[level]);
  weights_ = std::move(descent.weights);
}

double SparseLogistic::log_odds(std::span<const float> row) const {
  const auto values = scale_.apply(row);
  return std::inner_product(values.begin(), values.end(), weights_.begin(), weights_.back());
}

std::vector<double> SparseLogistic::effects() const {
  std::vector<double> effects(spreads_.size());
  std::transform(spreads_.begin(), spreads_.end(), weights_.begin(), effects.begin(), std::multiplies<>());
  return effects;
}

}  // namespace blindspot::learn
