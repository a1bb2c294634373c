#pragma once

#include <cstdint>
#include <span>

#include "core/features/raw_moves.hpp"
#include "core/human/miss_inputs.hpp"
#include "core/human/miss_model.hpp"
#include "core/human/mistake_model.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"
#include "core/learn/classifier.hpp"
#include "core/training/predictor_training.hpp"

namespace blindspot::training {

struct MissExample {
  human::MissCase subject;
  bool missed = false;
  std::uint64_t game = 0;
};

struct MissTrainingPlan {
  learn::TrainingOptions classifier;
  features::FeatureChoice features;
  bool by_group = false;  ///< also report what each group of inputs adds
};

human::MissModel train_miss_model(const human::Policy& policy, std::span<const MissExample> examples,
                                  const MissTrainingPlan& plan, const TrainingReport& report);

human::MistakeModel train_mistake_model(const human::MistakeModel::Examples& examples, std::uint64_t seed,
                                        const TrainingReport& report, bool by_group);

human::OutcomeModel train_outcome_model(const human::OutcomeModel::Examples& examples, std::uint64_t seed,
                                        const TrainingReport& report, bool by_group);

}  // namespace blindspot::training
