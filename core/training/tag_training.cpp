#include "core/training/tag_training.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/predictor.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/tactics/theme_rules.hpp"
#include "core/training/classifier_training.hpp"
#include "core/training/metrics.hpp"
#include "core/training/predictor_training.hpp"

namespace blindspot::training {
namespace {

double cut_of_best_f1(Observations observations) {
  std::vector<Observation> sorted(observations.begin(), observations.end());
  std::sort(sorted.begin(), sorted.end(),
            [](const Observation& a, const Observation& b) { return a.chance > b.chance; });
  const double positives = base_rate(observations) * static_cast<double>(sorted.size());
  double hits = 0;
  double best = 0;
  double cut = 0.5;
  for (std::size_t given = 1; given < sorted.size(); ++given) {
    hits += sorted[given - 1].happened ? 1 : 0;
    const double f1 = 2 * hits / (positives + static_cast<double>(given));
    if (f1 <= best || sorted[given].chance == sorted[given - 1].chance) continue;
    best = f1;
    cut = (sorted[given - 1].chance + sorted[given].chance) / 2;
  }
  return cut;
}

}  // namespace

puzzles::TagClassifiers train_tag_classifiers(puzzles::TagClassifiers::Examples examples, const tactics::Themes& tags,
                                              learn::TrainingOptions options, const TrainingReport& report,
                                              const std::function<void(const std::string&)>& skipped) {
  std::vector<puzzles::TagClassifiers::Learnt> learnt;
  options.tree_rate = 0.2;  // tags are nearly free of noise, so a few bold trees do
  check_training_size(options.kind, options.balanced ? 0 : examples.data.size());
  for (const std::string& tag : tags) {
    for (std::size_t at = 0; at < examples.tags.size(); ++at)
      examples.data.set_label(at, examples.tags[at].contains(tag) ? 1 : 0);
    try {
      std::vector<Observation> cross_validated;
      learn::Predictor predictor = fit_predictor(examples.data, options, cross_validated);
      report(tag, cross_validated);
      learnt.push_back({tag, cut_of_best_f1(cross_validated), std::move(predictor)});
    } catch (const ModelError& error) {
      if (tags.size() == 1) throw;
      skipped(tag + ": " + error.what());
    }
  }
  if (learnt.empty()) throw ModelError("no theme has enough examples to learn from");
  return {examples.choice, std::move(learnt)};
}

}  // namespace blindspot::training
