#include "core/training/human_models.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/features/raw_moves.hpp"
#include "core/human/miss_inputs.hpp"
#include "core/human/miss_model.hpp"
#include "core/human/mistake_model.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/predictor.hpp"
#include "core/training/predictor_training.hpp"

namespace blindspot::training {

human::MissModel train_miss_model(const human::Policy& policy, std::span<const MissExample> examples,
                                  const MissTrainingPlan& plan, const TrainingReport& report) {
  learn::Dataset with_engine;
  learn::Dataset without_engine;
  for (const MissExample& example : examples) {
    const auto add = [&](learn::Dataset& data, const human::MissCase& subject) {
      data.add(human::MissInputs(policy, subject, plan.features).at_rating(subject.query.player.rating), example.missed,
               example.game);
    };
    add(with_engine, example.subject);
    add(without_engine, {example.subject.query});
  }
  // The policy leaves so little to learn that shallow trees do best in cross-validation.
  learn::TrainingOptions options = plan.classifier;
  options.anchor = human::MissInputs::kPolicyGuess;
  options.tree_depth = plan.features.set == features::FeatureSet::Full ? (examples.size() < 20'000 ? 2 : 3) : 4;
  options.tree_rate = 0.05;
  learn::Predictor informed = train_predictor("miss", with_engine, options, report, plan.by_group);
  return {plan.features, std::move(informed), train_predictor("miss, no engine", without_engine, options, report)};
}

human::MistakeModel train_mistake_model(const human::MistakeModel::Examples& examples, std::uint64_t seed,
                                        const TrainingReport& report, bool by_group) {
  const learn::TrainingOptions options{learn::ClassifierKind::Trees, seed, "policy.mistake"};
  learn::Predictor choice = train_predictor("move played", examples.choices,
                                            {learn::ClassifierKind::Trees, seed, "policy.played", 5, 0.15}, report);
  learn::Predictor mistake =
      train_predictor("mistake", examples.mistakes,
                      {learn::ClassifierKind::Trees, seed, "losses.blended_risk", 4, 0.04}, report, by_group);
  return {std::move(choice), std::move(mistake),
          train_predictor("mistake, no engine", examples.mistakes_without_engine, options, report)};
}

human::OutcomeModel train_outcome_model(const human::OutcomeModel::Examples& examples, std::uint64_t seed,
                                        const TrainingReport& report, bool by_group) {
  std::vector<learn::Predictor> draws;
  std::vector<learn::Predictor> wins;
  for (std::size_t engine = 0; engine < 2; ++engine) {
    const std::string suffix = engine == 1 ? "" : ", no engine";
    draws.push_back(train_predictor("draw" + suffix, examples.draws[engine],
                                    {learn::ClassifierKind::Trees, seed, "", 3, 0.05}, report));
    wins.push_back(train_predictor("winner" + suffix, examples.wins[engine],
                                   {learn::ClassifierKind::Trees, seed, "lead.guess", 3, 0.05}, report,
                                   by_group && engine == 1));
  }
  return {std::move(draws), std::move(wins)};
}

}  // namespace blindspot::training
