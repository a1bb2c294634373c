#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/features/raw_moves.hpp"
#include "core/human/miss_curve.hpp"
#include "core/human/miss_inputs.hpp"
#include "core/human/policy.hpp"
#include "core/learn/predictor.hpp"

namespace blindspot::human {

/// The chance that a person misses an only move. It holds one predictor that knows the engine's view, and one that
/// does not.
class MissModel {
 public:
  static constexpr std::string_view kKind = "miss";

  MissModel(features::FeatureChoice choice, learn::Predictor with_engine, learn::Predictor without_engine)
      : choice_(choice), with_engine_(std::move(with_engine)), without_engine_(std::move(without_engine)) {}
  static MissModel load(std::string_view file);
  std::string save() const;

  bool uses_policy() const { return choice_.set == features::FeatureSet::Full; }
  MissCurve curve(const Policy& policy, const MissCase& subject) const;

 private:
  features::FeatureChoice choice_;
  learn::Predictor with_engine_;
  learn::Predictor without_engine_;
};

}  // namespace blindspot::human
