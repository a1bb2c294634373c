#include "core/human/miss_model.hpp"

#include "core/error.hpp"

namespace blindspot {

MissModel MissModel::train(const Policy& policy, std::span<const MissExample> examples, const MissTrainingPlan& plan,
                           const TrainingReport& report) {
  Dataset with_engine;
  Dataset without_engine;
  for (const MissExample& example : examples) {
    const auto add = [&](Dataset& data, const MissCase& subject) {
      data.add(MissInputs(policy, subject, plan.features).at_rating(subject.question.player.rating), example.missed,
               example.game);
    };
    add(with_engine, example.subject);
    add(without_engine, {example.subject.question});
  }
  // The policy leaves so little to learn that shallow trees do best in cross-validation.
  TrainingOptions options = plan.classifier;
  options.anchor = MissInputs::kPolicyGuess;
  options.tree_depth = plan.features.set == FeatureSet::Full ? 2 : 4;
  options.tree_rate = 0.05;
  Predictor informed = train_predictor("miss", with_engine, options, report, plan.by_group);
  return {plan.features, std::move(informed), train_predictor("miss, no engine", without_engine, options, report)};
}

MissModel MissModel::load(std::string_view file) {
  ModelReader reader(file, kKind);
  const auto choice = FeatureChoice::load(reader);
  Predictor with_engine(reader);
  return {choice, std::move(with_engine), Predictor(reader)};
}

std::string MissModel::save() const {
  ModelWriter writer(kKind);
  writer.put(choice_);
  with_engine_.save(writer);
  without_engine_.save(writer);
  return writer.finish();
}

MissCurve MissModel::curve(const Policy& policy, const MissCase& subject) const {
  const MissInputs inputs(policy, subject, choice_);
  const Predictor& predictor = subject.deep ? with_engine_ : without_engine_;
  return MissCurve([&](int rating) { return predictor.chance(inputs.at_rating(rating)); });
}

}  // namespace blindspot
