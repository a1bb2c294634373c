#include "plugin/cli/commands.hpp"
#include "plugin/cli/label_input.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/recipe_flags.hpp"
#include "plugin/cli/training_job.hpp"

namespace blindspot {
namespace {

struct TrainMissOptions {
  TrainingJob training;
  RecipeFlags recipe;
};

void train(const TrainMissOptions& options, Console& console) {
  const ModelJob& job = options.training.job;
  const Recipe recipe = options.recipe.recipe(Task::Miss, options.training.seed, 1, false);
  const Settings settings = load_settings(job.sources);
  Output output(options.training.model_path(), job.files);
  const Policy policy = options.training.policy();
  const auto examples =
      read_labels(job.files, settings, recipe.features.set == FeatureSet::Full && !job.no_engine, console);
  if (!recipe.classifier.balanced) check_training_size(recipe.classifier.kind, examples.size());
  output.write(MissModel::train(policy, examples, {recipe.classifier, recipe.features, options.training.by_group},
                                report_to(console))
                   .save());
  output.commit();
}

}  // namespace

Command train_miss_command() {
  const auto options = std::make_shared<TrainMissOptions>();
  Command command{"miss", "The chance of missing an only move, from the output of `label`"};
  command.add(options->training.flags("labels", "CSV files from `label`"))
      .add(options->recipe.flags(Task::Miss))
      .add(no_engine_flag(options->training.job.no_engine));
  command.run = [options](Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot
