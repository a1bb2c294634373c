#pragma once

#include <functional>
#include <string>

#include "core/learn/classifier.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/tactics/theme_rules.hpp"
#include "core/training/predictor_training.hpp"

namespace blindspot::training {

/// Leaves out a tag with too few examples, and tells `skipped` why. Throws ModelError if that leaves none.
puzzles::TagClassifiers train_tag_classifiers(puzzles::TagClassifiers::Examples examples, const tactics::Themes& tags,
                                              learn::TrainingOptions options, const TrainingReport& report,
                                              const std::function<void(const std::string&)>& skipped);

}  // namespace blindspot::training
