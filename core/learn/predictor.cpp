#include "core/learn/predictor.hpp"

#include <fmt/core.h>

#include <cmath>
#include <future>
#include <map>
#include <numeric>

#include "core/error.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/random.hpp"

namespace blindspot {
namespace {

constexpr std::size_t kFolds = 4;

std::vector<std::size_t> assign_folds(const Dataset& data, std::uint64_t seed) {
  std::map<std::uint64_t, std::size_t> fold_of_cluster;
  for (const std::uint64_t cluster : data.clusters()) fold_of_cluster[cluster];
  constexpr std::ptrdiff_t kFewestOfAKind = 10;
  const auto yes = std::count(data.labels().begin(), data.labels().end(), 1.0F);
  const auto no = std::ssize(data.labels()) - yes;
  if (fold_of_cluster.size() < kFolds || std::min(yes, no) < kFewestOfAKind) {
    throw ModelError(
        fmt::format("too little to learn from: {} and {} examples of the two kinds, from {} games; it takes {} of "
                    "each, from {} games",
                    yes, no, fold_of_cluster.size(), kFewestOfAKind, kFolds));
  }
  std::vector<std::size_t> order(fold_of_cluster.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  auto place = order.begin();
  for (auto& [cluster, fold] : fold_of_cluster) fold = *place++ % kFolds;
  std::vector<std::size_t> folds;
  for (const std::uint64_t cluster : data.clusters()) folds.push_back(fold_of_cluster[cluster]);
  return folds;
}

/// Logistic regression on one number. A weak pull towards no change keeps it sane on small or separable sets.
std::pair<double, double> fit_platt(std::span<const double> log_odds, std::span<const float> labels) {
  constexpr double kPull = 2;
  constexpr int kRounds = 200;
  double slope = 1;
  double offset = 0;
  for (int round = 0; round < kRounds; ++round) {
    double slope_error = kPull * (slope - 1);
    double offset_error = kPull * offset;
    // With the largest curvature that a logistic can have, one quarter, no step overshoots.
    double slope_curve = kPull;
    double mixed_curve = 0;
    double offset_curve = kPull;
    for (std::size_t at = 0; at < labels.size(); ++at) {
      const double error = sigmoid(slope * log_odds[at] + offset) - labels[at];
      slope_error += error * log_odds[at];
      offset_error += error;
      slope_curve += log_odds[at] * log_odds[at] / 4;
      mixed_curve += log_odds[at] / 4;
      offset_curve += 0.25;
    }
    const double determinant = slope_curve * offset_curve - mixed_curve * mixed_curve;
    slope -= (offset_curve * slope_error - mixed_curve * offset_error) / determinant;
    offset -= (slope_curve * offset_error - mixed_curve * slope_error) / determinant;
  }
  return {slope, offset};
}

}  // namespace

Predictor::Predictor(const Dataset& data, const TrainingOptions& options, std::vector<Forecast>& cross_validated)
    : columns_(data.columns()), kind_(options.kind) {
  const auto folds = assign_folds(data, options.seed);
  const auto train_member = [&](std::size_t fold) {
    std::vector<std::size_t> seen;
    std::vector<std::size_t> unseen;
    for (std::size_t at = 0; at < data.size(); ++at) (folds[at] == fold ? unseen : seen).push_back(at);
    TrainingOptions own = options;
    own.seed += fold;
    return (kind_ == ClassifierKind::Trees ? train_trees : train_network)(data.only_rows(seen), data.only_rows(unseen),
                                                                          own);
  };
  std::vector<std::future<std::unique_ptr<Classifier>>> pending;
  for (std::size_t fold = 0; fold < kFolds; ++fold)
    pending.push_back(std::async(std::launch::async, train_member, fold));
  for (auto& member : pending) members_.push_back(member.get());

  std::vector<double> log_odds;
  for (std::size_t at = 0; at < data.size(); ++at) log_odds.push_back(members_[folds[at]]->log_odds(data.row(at)));
  std::tie(slope_, offset_) = fit_platt(log_odds, data.labels());
  cross_validated.clear();
  for (std::size_t at = 0; at < data.size(); ++at) {
    cross_validated.push_back({sigmoid(slope_ * log_odds[at] + offset_), data.labels()[at] == 1, data.clusters()[at]});
  }
}

Predictor::Predictor(ModelReader& reader)
    : kind_(reader.get<ClassifierKind>()), slope_(reader.get<double>()), offset_(reader.get<double>()) {
  if (kind_ != ClassifierKind::Trees && kind_ != ClassifierKind::Network)
    throw ModelError("its classifier needs a newer Blindspot");
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left) columns_.push_back(reader.get_text());
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left) {
    members_.push_back((kind_ == ClassifierKind::Trees ? load_trees : load_network)(reader, columns_.size()));
  }
  ModelReader::require(!members_.empty() && std::isfinite(slope_) && std::isfinite(offset_));
}

void Predictor::save(ModelWriter& writer) const {
  writer.put(kind_);
  writer.put(slope_);
  writer.put(offset_);
  writer.put(static_cast<std::uint32_t>(columns_.size()));
  for (const std::string& column : columns_) writer.put_text(column);
  writer.put(static_cast<std::uint32_t>(members_.size()));
  for (const auto& member : members_) member->save(writer);
}

double Predictor::chance(const Features& features) const {
  // The columns are some of the features, in the same order.
  std::vector<float> row;
  row.reserve(columns_.size());
  for (std::size_t at = 0; at < features.names().size() && row.size() < columns_.size(); ++at) {
    if (features.names()[at].is(columns_[row.size()])) row.push_back(features.values()[at]);
  }
  if (row.size() < columns_.size())
    throw ModelError("the model needs an input that this Blindspot lacks: " + columns_[row.size()]);
  double sum = 0;
  for (const auto& member : members_) sum += member->log_odds(row);
  return sigmoid(slope_ * sum / static_cast<double>(members_.size()) + offset_);
}

Predictor train_predictor(const std::string& name, const Dataset& data, const TrainingOptions& options,
                          const TrainingReport& report, bool by_group) {
  std::vector<Forecast> cross_validated;
  const auto groups = data.groups();
  for (std::size_t count = 1; by_group && count < groups.size(); ++count) {
    const Predictor partial(data.only_groups(std::span(groups).first(count)), options, cross_validated);
    report(fmt::format("{}, up to {}", name, groups[count - 1]), cross_validated);
  }
  Predictor whole(data, options, cross_validated);
  report(name, cross_validated);
  return whole;
}

std::vector<double> never_rising(std::span<const double> values) {
  struct Pool {
    double mean;
    double count;
  };
  std::vector<Pool> pools;
  for (const double value : values) {
    Pool pool{value, 1};
    for (; !pools.empty() && pools.back().mean < pool.mean; pools.pop_back()) {
      const Pool before = pools.back();
      pool = {(before.mean * before.count + pool.mean * pool.count) / (before.count + pool.count),
              before.count + pool.count};
    }
    pools.push_back(pool);
  }
  std::vector<double> fitted;
  for (const Pool pool : pools) fitted.insert(fitted.end(), static_cast<std::size_t>(pool.count), pool.mean);
  return fitted;
}

}  // namespace blindspot
