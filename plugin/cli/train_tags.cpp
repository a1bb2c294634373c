#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/example_input.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/recipe_flags.hpp"
#include "plugin/cli/training_job.hpp"
#include "plugin/models.hpp"

namespace blindspot {
namespace {

struct TrainTagsOptions {
  Task task;
  TrainingJob training;
  ExampleChoice choice;
  RecipeFlags recipe;
  Themes themes;
};

void train(const TrainTagsOptions& options, Console& console) {
  const ModelJob& job = options.training.job;
  const Settings settings = load_settings(job.sources);
  const Recipe recipe = options.recipe.recipe(options.task, options.training.seed, 1, false);
  Output output(options.training.model_path(), job.files);
  const ExampleSet set = options.choice.read(options.task, job.files, console);
  const auto policy = ModelShelf().load<Policy>();
  const std::string difficult(DifficultyModel::kTag);
  TagClassifiers::Examples examples(recipe.features);
  console.begin_progress("puzzles", set.examples.size());
  for (std::size_t at = 0; at < set.examples.size(); ++at) {
    const Example& example = set.examples[at];
    examples.add({policy, {example.history, example.line}},
                 options.task == Task::Theme ? set.themes[at]
                 : example.label == 1        ? Themes{difficult}
                                             : Themes(),
                 example.game);
    console.advance(1);
  }
  console.end_progress();

  Themes tags = options.task == Task::Theme ? options.themes : Themes{difficult};
  if (tags.empty()) {
    tags = ThemeModel::judgements();
    // The thesis's features are asked for in order to learn the tactical themes too.
    if (recipe.features.is_raw()) tags.insert(kTacticalThemes.begin(), kTacticalThemes.end());
  }
  TagClassifiers classifiers(std::move(examples), tags, recipe.classifier, report_to(console),
                             [&](const std::string& why) { console.note("left out " + why); });
  output.write(options.task == Task::Theme ? ThemeModel{std::move(classifiers)}.save()
                                           : DifficultyModel{std::move(classifiers)}.save());
  output.commit();
}

Command train_tags_command(Task task, std::string help, std::string argument_help) {
  const auto options = std::make_shared<TrainTagsOptions>(TrainTagsOptions{task});
  Command command{std::string(name(task)), std::move(help)};
  command.add(files_argument("puzzles", std::move(argument_help), options->training.job.files))
      .add(output_flag(options->training.job.output))
      .add(options->choice.flags(task))
      .add(options->recipe.flags(task))
      .add(seed_flag(options->training.seed))
      .add(switch_flag("--no-engine", "No engine runs in any case", options->training.job.no_engine));
  if (task == Task::Theme)
    command.add(themes_flag("The themes to learn; the others stay as built in", options->themes));
  command.run = [options](Console& console) { train(*options, console); };
  return command;
}

}  // namespace

Command train_difficulty_command() {
  return train_tags_command(Task::Difficulty, "Whether a puzzle is difficult",
                            "CSV with FEN, Moves, and Rating or EngineDifficulty");
}
Command train_themes_command() {
  return train_tags_command(Task::Theme, "A puzzle's themes", "CSV with FEN, Moves and Themes");
}

}  // namespace blindspot
