#include <fmt/core.h>

#include <utility>

#include "core/error.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/example_input.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/recipe_flags.hpp"

namespace blindspot {
namespace {

struct TrainGamesOptions {
  Task task;
  std::vector<std::string> files;
  std::string output;
  ExampleChoice choice;
  RecipeFlags recipe;
  std::uint64_t seed = 1;
  SettingSources sources;
};

void train(const TrainGamesOptions& options, Console& console) {
  if (options.output.empty()) throw UsageError("give a file for the model with -o");
  Recipe recipe = options.recipe.recipe(options.task, options.seed, load_settings(options.sources).pool.jobs, true);
  Output output(options.output, options.files);
  auto examples = options.choice.read(options.task, options.files, console).examples;
  if (std::exchange(recipe.classifier.balanced, false)) examples = balanced(examples, options.task, options.seed);
  const RawModel model(options.task, examples, recipe);
  console.note(fmt::format("learnt from {} examples; measure it with `evaluate {} --model`", examples.size(),
                           name(options.task)));
  if (!model.importances().empty()) console.note("importance in the forest: " + importance_text(model));
  output.write(model.save());
  output.commit();
}

Command train_games_command(Task task, std::string help) {
  const auto options = std::make_shared<TrainGamesOptions>(TrainGamesOptions{task});
  Command command{std::string(name(task)), std::move(help)};
  command.add(files_argument("games", "Finished games", options->files))
      .add(output_flag(options->output))
      .add(options->choice.flags(task))
      .add(options->recipe.flags(task))
      .add(seed_flag(options->seed))
      .add(setting_flags("engine.jobs", options->sources));
  command.run = [options](Console& console) { train(*options, console); };
  return command;
}

}  // namespace

Command train_result_command() {
  return train_games_command(Task::Result, "The result of a finished game, from its moves");
}
Command train_winner_command() {
  return train_games_command(Task::Winner, "The winner of a game in progress, from its moves");
}

}  // namespace blindspot
