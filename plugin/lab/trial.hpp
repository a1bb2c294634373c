#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/tactics/theme_rules.hpp"
#include "core/training/thesis/example.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/example_input.hpp"
#include "plugin/lab/recipe_flags.hpp"
#include "plugin/lab/tables/confusion_table.hpp"

namespace blindspot::lab {

/// What `evaluate` offers for each of the thesis's tasks: its baselines, and a trial of any classifier.
struct Trial {
  explicit Trial(training::Task of) : task(of), baseline_depth(training::is_about_games(of) ? 10 : 1) {}

  training::Task task;
  cli::ModelJob job;
  RecipeFlags recipe;
  ExampleChoice choice;
  tactics::Themes themes;
  std::uint64_t seed = 1;
  int baseline_depth;
  std::string dump_file;

  std::vector<cli::Flag> flags();
  /// Whether the flags ask for a new classifier to be tried, and not for a finished model to be measured.
  bool is_wanted() const {
    return recipe.any_given() || !dump_file.empty() || (training::is_about_games(task) && job.models.empty());
  }
  /// Trains on four fifths of the games and tests on the rest; or, for games, tests the given model on all.
  void run(cli::Console& console) const;
  /// The table for any model's verdicts on the examples, with the baselines, and at the rates asked for.
  std::string table(NamedClassifications ours, std::vector<training::Example> examples, api::Batch& batch) const;
};

}  // namespace blindspot::lab
