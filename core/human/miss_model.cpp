#include "core/human/miss_model.hpp"

#include "core/error.hpp"

namespace blindspot {

MissModel MissModel::train(const Policy& policy, std::span<const MissExample> examples, const MissTrainingPlan& plan,
                           const TrainingReport& report) {
  Dataset with_engine;
  Dataset without_engine;
  for (const MissExample& example : examples) {
    const auto add = [&](Dataset& data, const MissCase& subject) {
      data.add(MissInputs(policy, subject, plan.inputs, plan.window).at_rating(subject.question.player.rating),
               example.missed, example.game);
    };
    add(with_engine, example.subject);
    add(without_engine, {example.subject.question});
  }
  // The policy leaves so little to learn that shallow trees do best in cross-validation.
  const TrainingOptions options{plan.classifier, plan.seed, std::string(MissInputs::kPolicyGuess), 2, 0.05};
  Predictor informed = train_predictor("miss", with_engine, options, report, plan.by_group);
  return {plan.inputs, plan.window, std::move(informed),
          train_predictor("miss, no engine", without_engine, options, report)};
}

MissModel MissModel::load(std::string_view file) {
  ModelReader reader(file, kKind);
  const auto inputs = reader.get<MissInputSet>();
  const auto window = reader.get<MoveWindow>();
  if (inputs != MissInputSet::Thesis && inputs != MissInputSet::Full)
    throw ModelError("its inputs need a newer Blindspot");
  ModelReader::require(std::max(window.before, window.after) <= MoveWindow::kWidest);
  Predictor with_engine(reader);
  return {inputs, window, std::move(with_engine), Predictor(reader)};
}

std::string MissModel::save() const {
  ModelWriter writer(kKind);
  writer.put(inputs_);
  writer.put(window_);
  with_engine_.save(writer);
  without_engine_.save(writer);
  return writer.finish();
}

MissCurve MissModel::curve(const Policy& policy, const MissCase& subject) const {
  const MissInputs inputs(policy, subject, inputs_, window_);
  const Predictor& predictor = subject.deep ? with_engine_ : without_engine_;
  return MissCurve([&](int rating) { return predictor.chance(inputs.at_rating(rating)); });
}

}  // namespace blindspot
