#include <memory>

#include "core/features/raw_moves.hpp"
#include "core/human/policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/training/classifier_training.hpp"
#include "core/training/human_models.hpp"
#include "core/training/thesis/example.hpp"
#include "core/training/thesis/raw_model.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/label_input.hpp"
#include "plugin/lab/recipe_flags.hpp"
#include "plugin/lab/training_job.hpp"

namespace blindspot::lab {
namespace {

struct TrainMissOptions {
  TrainingJob training;
  RecipeFlags recipe;
};

void train(const TrainMissOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.training.job;
  const training::Recipe recipe = options.recipe.recipe(training::Task::Miss, options.training.seed, 1, false);
  const api::Config settings = api::load_config(job.sources);
  api::Output output(options.training.model_path(), job.files);
  const human::Policy policy = options.training.policy(console);
  const auto examples =
      read_labels(job.files, settings, recipe.features.set == features::FeatureSet::Full && !job.no_engine, console);
  if (!recipe.classifier.balanced) training::check_training_size(recipe.classifier.kind, examples.size());
  const human::MissModel model = training::train_miss_model(
      policy, examples, {recipe.classifier, recipe.features, options.training.by_group}, report_to(console));
  output.write(model.uses_policy() ? learn::fitted_on(policy.fingerprint(), model.save()) : model.save());
  output.commit();
}

}  // namespace

cli::Command train_miss_command() {
  const auto options = std::make_shared<TrainMissOptions>();
  cli::Command command{"miss", "The chance of missing an only move, from the output of `label`"};
  command.add(options->training.flags("labels", "CSV files from `label`"))
      .add(options->recipe.flags(training::Task::Miss))
      .add(cli::no_engine_flag(options->training.job.no_engine));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
