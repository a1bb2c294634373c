#include "core/learn/predictor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/sampling.hpp"
#include "core/parallel.hpp"

namespace blindspot {
namespace {

constexpr std::size_t kFolds = 4;

void check_enough(const Dataset& data) {
  constexpr std::size_t kFewestOfAKind = 10;
  const std::size_t clusters = std::set(data.clusters().begin(), data.clusters().end()).size();
  if (clusters < kFolds || std::min(data.count(0), data.count(1)) < kFewestOfAKind) {
    throw ModelError(
        fmt::format("too little to learn from: {} and {} examples of the two kinds, from {} games; it takes {} of "
                    "each, from {} games",
                    data.count(1), data.count(0), clusters, kFewestOfAKind, kFolds));
  }
}

}  // namespace

Predictor::Predictor(const Dataset& data, const TrainingOptions& options, std::vector<Forecast>& cross_validated)
    : columns_(data.columns()), kind_(options.kind), members_(kFolds) {
  check_enough(data);
  check_training_size(kind_, options.balanced ? 2 * std::min(data.count(0), data.count(1)) : data.size());
  const auto folds = folds_by_cluster(data.clusters(), kFolds, options.seed);
  std::vector<double> scores(data.size());
  in_parallel(kFolds, kFolds, [&](std::size_t fold) {
    const Split split = hold_out(folds, fold);
    const Dataset seen = data.only_rows(split.seen);
    if (std::min(seen.count(0), seen.count(1)) == 0)
      throw ModelError("too little to learn from: one kind of example comes from too few games");
    TrainingOptions own = options;
    own.seed += fold;
    members_[fold] = train_classifier(seen, data.only_rows(split.unseen), own);
    for (const std::size_t at : split.unseen) scores[at] = score(*members_[fold], data.row(at));
  });
  scaling_ = PlattScaling::fit(scores, data.labels());
  cross_validated.clear();
  for (std::size_t at = 0; at < data.size(); ++at) {
    cross_validated.push_back({sigmoid(scaling_(scores[at])), data.labels()[at] == 1, data.clusters()[at]});
  }
}

Predictor::Predictor(ModelReader& reader) : kind_(reader.get<ClassifierKind>()), scaling_(reader.get<PlattScaling>()) {
  columns_ = reader.get_texts();
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left)
    members_.push_back(load_classifier(kind_, reader, columns_.size()));
  ModelReader::require(!members_.empty() && std::isfinite(scaling_(1)));
}

void Predictor::save(ModelWriter& writer) const {
  writer.put(kind_);
  writer.put(scaling_);
  writer.put_texts(columns_);
  writer.put(static_cast<std::uint32_t>(members_.size()));
  for (const auto& member : members_) member->save(writer);
}

double Predictor::score(const Classifier& member, std::span<const float> row) const {
  // Naive Bayes gives log-odds in the millions, which no straight line could calibrate.
  return kind_ == ClassifierKind::Bayes ? std::asinh(member.log_odds(row)) : member.log_odds(row);
}

double Predictor::chance(const Features& features) const {
  const auto row = features.pick(columns_);
  double sum = 0;
  for (const auto& member : members_) sum += score(*member, row);
  const double log_odds = scaling_(sum / static_cast<double>(members_.size()));
  ModelReader::require(!std::isnan(log_odds));  // a file's numbers can each be finite, and yet overflow together
  return sigmoid(log_odds);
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
