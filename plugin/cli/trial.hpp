#pragma once

#include "plugin/cli/example_input.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/recipe_flags.hpp"
#include "plugin/cli/verdict_table.hpp"

namespace blindspot {

/// What `evaluate` offers for each of the thesis's tasks: its baselines, and a trial of any classifier.
struct Trial {
  explicit Trial(Task of) : task(of), baseline_depth(is_about_games(of) ? 10 : 1) {}

  Task task;
  ModelJob job;
  RecipeFlags recipe;
  ExampleChoice choice;
  Themes themes;
  std::uint64_t seed = 1;
  int baseline_depth;
  std::string dump_file;

  std::vector<Flag> flags();
  /// Whether the flags ask for a new classifier to be tried, and not for a finished model to be measured.
  bool is_wanted() const {
    return recipe.any_given() || !dump_file.empty() || (is_about_games(task) && job.models.empty());
  }
  /// Trains on four fifths of the games and tests on the rest; or, for games, tests the given model on all.
  void run(Console& console) const;
  /// The table for any model's verdicts on the examples, with the baselines, and at the rates asked for.
  std::string table(NamedVerdicts ours, std::vector<Example> examples, Batch& batch) const;
};

}  // namespace blindspot
