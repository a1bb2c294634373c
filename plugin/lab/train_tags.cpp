#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "core/human/policy.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/tactics/theme_rules.hpp"
#include "core/training/tag_training.hpp"
#include "core/training/thesis/example.hpp"
#include "core/training/thesis/raw_model.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/theme_flag.hpp"
#include "plugin/lab/example_input.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/recipe_flags.hpp"
#include "plugin/lab/training_job.hpp"

namespace blindspot::lab {
namespace {

struct TrainTagsOptions {
  training::Task task;
  TrainingJob training;
  ExampleChoice choice;
  RecipeFlags recipe;
  tactics::Themes themes;
};

void train(const TrainTagsOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.training.job;
  const api::Config settings = api::load_config(job.sources);
  const training::Recipe recipe = options.recipe.recipe(options.task, options.training.seed, 1, false);
  api::Output output(options.training.model_path(), job.files);
  const ExampleSet set = options.choice.read(options.task, job.files, console);
  const auto policy = cli::make_models(job.models, {human::Policy::kKind}, console).load<human::Policy>();
  const std::string difficult(puzzles::DifficultyModel::kTag);
  puzzles::TagClassifiers::Examples examples{recipe.features};
  console.begin_progress("puzzles", set.examples.size());
  for (std::size_t at = 0; at < set.examples.size(); ++at) {
    const training::Example& example = set.examples[at];
    examples.add({policy, {example.history, example.line}},
                 options.task == training::Task::Theme ? set.themes[at]
                 : example.label == 1                  ? tactics::Themes{difficult}
                                                       : tactics::Themes(),
                 example.game);
    console.advance(1);
  }
  console.end_progress();

  tactics::Themes tags = options.task == training::Task::Theme ? options.themes : tactics::Themes{difficult};
  if (tags.empty()) {
    tags = puzzles::ThemeModel::judgements();
    // The thesis's features are asked for in order to learn the tactical themes too.
    if (recipe.features.is_raw()) tags.insert(tactics::kTacticalThemes.begin(), tactics::kTacticalThemes.end());
  }
  puzzles::TagClassifiers classifiers =
      training::train_tag_classifiers(std::move(examples), tags, recipe.classifier, report_to(console),
                                      [&](const std::string& why) { console.note("left out " + why); });
  output.write(options.task == training::Task::Theme ? puzzles::ThemeModel{std::move(classifiers)}.save()
                                                     : puzzles::DifficultyModel{std::move(classifiers)}.save());
  output.commit();
}

cli::Command train_tags_command(training::Task task, std::string help, std::string argument_help) {
  const auto options = std::make_shared<TrainTagsOptions>(TrainTagsOptions{task});
  cli::Command command{std::string(name(task)), std::move(help)};
  command.add(cli::files_argument("puzzles", std::move(argument_help), options->training.job.files))
      .add(cli::output_flag(options->training.job.output))
      .add(options->choice.flags(task))
      .add(options->recipe.flags(task))
      .add(cli::model_flag(options->training.job.models))
      .add(cli::seed_flag(options->training.seed))
      .add(cli::switch_flag("--no-engine", "No engine runs in any case", options->training.job.no_engine));
  if (task == training::Task::Theme)
    command.add(cli::themes_flag("The themes to learn; the others stay as built in", options->themes));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace

cli::Command train_difficulty_command() {
  return train_tags_command(training::Task::Difficulty, "Whether a puzzle is difficult",
                            "CSV with FEN, Moves, and Rating or EngineDifficulty");
}
cli::Command train_themes_command() {
  return train_tags_command(training::Task::Theme, "A puzzle's themes", "CSV with FEN, Moves and Themes");
}

}  // namespace blindspot::lab
