#pragma once

#include "core/human/miss_curve.hpp"
#include "core/human/miss_inputs.hpp"
#include "core/learn/predictor.hpp"

namespace blindspot {

struct MissExample {
  MissCase subject;
  bool missed = false;
  std::uint64_t game = 0;
};

struct MissTrainingPlan {
  TrainingOptions classifier;
  FeatureChoice features;
  bool by_group = false;  ///< also report what each group of inputs adds
};

/// The chance that a person misses an only move. It holds one predictor that knows the engine's view, and one that
/// does not.
class MissModel {
 public:
  static constexpr std::string_view kKind = "miss";

  static MissModel train(const Policy& policy, std::span<const MissExample> examples, const MissTrainingPlan& plan,
                         const TrainingReport& report);
  static MissModel load(std::string_view file);
  std::string save() const;

  bool uses_policy() const { return choice_.set == FeatureSet::Full; }
  MissCurve curve(const Policy& policy, const MissCase& subject) const;

 private:
  MissModel(FeatureChoice choice, Predictor with_engine, Predictor without_engine)
      : choice_(choice), with_engine_(std::move(with_engine)), without_engine_(std::move(without_engine)) {}

  FeatureChoice choice_;
  Predictor with_engine_;
  Predictor without_engine_;
};

}  // namespace blindspot
