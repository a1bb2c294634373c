#include <fmt/core.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/training/thesis/example.hpp"
#include "core/training/thesis/raw_model.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/lab/example_input.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/recipe_flags.hpp"

namespace blindspot::lab {
namespace {

struct TrainGamesOptions {
  training::Task task;
  std::vector<std::string> files;
  std::string output;
  ExampleChoice choice;
  RecipeFlags recipe;
  std::uint64_t seed = 1;
  api::SettingSources sources;
};

void train(const TrainGamesOptions& options, cli::Console& console) {
  if (options.output.empty()) throw UsageError("give a file for the model with -o");
  training::Recipe recipe =
      options.recipe.recipe(options.task, options.seed, api::load_config(options.sources).pool.jobs, true);
  api::Output output(options.output, options.files);
  auto examples = options.choice.read(options.task, options.files, console).examples;
  if (std::exchange(recipe.classifier.balanced, false))
    examples = training::balanced(examples, options.task, options.seed);
  const training::RawModel model(options.task, examples, recipe);
  console.note(fmt::format("learnt from {} examples; measure it with `evaluate {} --model`", examples.size(),
                           name(options.task)));
  if (!model.importances().empty()) console.note("importance in the forest: " + training::importance_text(model));
  output.write(model.save());
  output.commit();
}

cli::Command train_games_command(training::Task task, std::string help) {
  const auto options = std::make_shared<TrainGamesOptions>(TrainGamesOptions{task});
  cli::Command command{std::string(name(task)), std::move(help)};
  command.add(cli::files_argument("games", "Finished games", options->files))
      .add(cli::output_flag(options->output))
      .add(options->choice.flags(task))
      .add(options->recipe.flags(task))
      .add(cli::seed_flag(options->seed))
      .add(cli::setting_flags("engine.jobs", options->sources));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace

cli::Command train_result_command() {
  return train_games_command(training::Task::Result, "The result of a finished game, from its moves");
}
cli::Command train_winner_command() {
  return train_games_command(training::Task::Winner, "The winner of a game in progress, from its moves");
}

}  // namespace blindspot::lab
