#include "core/training/predictor_training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/platt_scaling.hpp"
#include "core/learn/predictor.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/sampling.hpp"
#include "core/training/classifier_training.hpp"
#include "core/training/metrics.hpp"

namespace blindspot::training {
namespace {

constexpr std::size_t kFolds = 4;

void check_enough(const learn::Dataset& data) {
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

learn::Predictor fit_predictor(const learn::Dataset& data, const learn::TrainingOptions& options,
                               std::vector<Observation>& cross_validated) {
  learn::Predictor::Members members(kFolds);
  check_enough(data);
  check_training_size(options.kind, options.balanced ? 2 * std::min(data.count(0), data.count(1)) : data.size());
  const auto folds = learn::folds_by_cluster(data.clusters(), kFolds, options.seed);
  std::vector<double> scores(data.size());
  in_parallel(kFolds, kFolds, [&](std::size_t fold) {
    const learn::Split split = learn::hold_out(folds, fold);
    const learn::Dataset seen = data.only_rows(split.seen);
    if (std::min(seen.count(0), seen.count(1)) == 0)
      throw ModelError("too little to learn from: one kind of example comes from too few games");
    learn::TrainingOptions own = options;
    own.seed += fold;
    members[fold] = train_classifier(seen, data.only_rows(split.unseen), own);
    for (const std::size_t at : split.unseen)
      scores[at] = learn::Predictor::score(options.kind, *members[fold], data.row(at));
  });
  const auto scaling = learn::PlattScaling::fit(scores, data.labels());
  cross_validated.clear();
  for (std::size_t at = 0; at < data.size(); ++at) {
    cross_validated.push_back({learn::sigmoid(scaling(scores[at])), data.labels()[at] == 1, data.clusters()[at]});
  }
  return {data.columns(), options.kind, std::move(members), scaling};
}

learn::Predictor train_predictor(const std::string& name, const learn::Dataset& data,
                                 const learn::TrainingOptions& options, const TrainingReport& report, bool by_group) {
  std::vector<Observation> cross_validated;
  const auto groups = data.groups();
  for (std::size_t count = 1; by_group && count < groups.size(); ++count) {
    fit_predictor(data.only_groups(std::span(groups).first(count)), options, cross_validated);
    report(fmt::format("{}, up to {}", name, groups[count - 1]), cross_validated);
  }
  learn::Predictor whole = fit_predictor(data, options, cross_validated);
  report(name, cross_validated);
  return whole;
}

}  // namespace blindspot::training
