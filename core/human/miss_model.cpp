#include "core/human/miss_model.hpp"

#include "core/learn/model_file.hpp"

namespace blindspot::human {

MissModel MissModel::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  const auto choice = features::FeatureChoice::load(reader);
  learn::Predictor with_engine(reader);
  return {choice, std::move(with_engine), learn::Predictor(reader)};
}

std::string MissModel::save() const {
  learn::ModelWriter writer(kKind);
  writer.put(choice_);
  with_engine_.save(writer);
  without_engine_.save(writer);
  return writer.finish();
}

MissCurve MissModel::curve(const Policy& policy, const MissCase& subject) const {
  const MissInputs inputs(policy, subject, choice_);
  const learn::Predictor& predictor = subject.deep ? with_engine_ : without_engine_;
  return MissCurve([&](int rating) { return predictor.chance(inputs.at_rating(rating)); });
}

}  // namespace blindspot::human
