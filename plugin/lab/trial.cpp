#include "plugin/lab/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/error.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/sampling.hpp"
#include "core/training/thesis/classifications.hpp"
#include "core/training/thesis/raw_model.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/theme_flag.hpp"
#include "plugin/lab/lab_commands.hpp"

namespace blindspot::lab {
namespace {

void dump(const training::RawModel& model, std::string_view part, std::span<const training::Example> examples,
          api::Output& output) {
  for (const training::Example& example : examples) {
    const learn::Features features = model.features(example);
    std::string line;
    if (part == "train" && &example == examples.data()) {
      line = "part,label,chance";
      for (const learn::FeatureName& name : features.names()) line += ',' + name.text();
      line += '\n';
    }
    line += fmt::format("{},{},{}", part, example.label, model.chances(example)[1]);
    for (const float value : features.values()) line += fmt::format(",{}", value);
    output.write(line + '\n');
  }
}

std::string try_recipe(const Trial& trial, training::Recipe recipe, const std::vector<training::Example>& examples,
                       api::Batch& batch) {
  std::vector<std::uint64_t> games;
  games.reserve(examples.size());
  for (const training::Example& example : examples) games.push_back(example.game);
  const learn::Split split = learn::hold_out(learn::folds_by_cluster(games, 5, trial.seed), 0);
  auto training = learn::only_rows(examples, split.seen);
  if (std::exchange(recipe.classifier.balanced, false)) training = training::balanced(training, trial.task, trial.seed);
  const auto testing = learn::only_rows(examples, split.unseen);
  const auto start = std::chrono::steady_clock::now();
  const training::RawModel model(trial.task, training, recipe);
  std::string text =
      fmt::format("Trained on {} examples in {:.3f} s; tested on a fifth of the games, held out.\n", training.size(),
                  std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  const std::string_view classifier = learn::kClassifierNames[static_cast<std::size_t>(recipe.classifier.kind) - 1];
  text += trial.table({std::string(classifier), training::by_model(model, testing, recipe.classifier.threads)}, testing,
                      batch);
  if (!model.importances().empty()) text += "  Importance in the forest: " + training::importance_text(model) + "\n\n";
  if (!trial.dump_file.empty()) {
    api::Output output(trial.dump_file, trial.job.files);
    dump(model, "train", training, output);
    dump(model, "test", testing, output);
    output.commit();
  }
  return text;
}

cli::Command evaluate_games_command(training::Task task, std::string help) {
  const auto trial = std::make_shared<Trial>(task);
  cli::Command command{std::string(name(task)), std::move(help), trial->flags()};
  command.run = [trial](cli::Console& console) { trial->run(console); };
  return command;
}

}  // namespace

std::vector<cli::Flag> Trial::flags() {
  cli::Command all;
  all.add(job.flags("files", training::is_about_games(task) ? "Finished games"
                             : task == training::Task::Miss ? "CSV files from `label`"
                                                            : "Puzzles as CSV"))
      .add(cli::no_engine_flag(job.no_engine))
      .add(choice.flags(task))
      .add(recipe.flags(task))
      .add(cli::seed_flag(seed))
      .add(cli::text_flag("--dump", "FILE", "Write a trial's features, labels and chances as CSV", dump_file));
  all.add(task == training::Task::Theme
              ? cli::themes_flag("The themes to measure", themes)
              : cli::number_flag("--baseline-depth",
                                 fmt::format("The depth of the engine as a baseline ({})", baseline_depth), 1, 200,
                                 baseline_depth));
  return all.flags;
}

std::string Trial::table(NamedClassifications ours, std::vector<training::Example> examples, api::Batch& batch) const {
  constexpr std::size_t kMostForEngine = 3000;
  if (recipe.balanced()) {
    const auto rows = training::balanced_indices(examples, task, seed);
    ours.classifications = learn::only_rows(ours.classifications, rows);
    examples = learn::only_rows(examples, rows);
  }
  std::vector entries{std::move(ours)};
  if (training::is_about_games(task)) entries.push_back({"last mover", training::by_last_mover(examples)});
  if (batch.evaluator() != nullptr && task != training::Task::Theme) {
    entries.push_back({fmt::format("Stockfish at depth {}", baseline_depth),
                       ask_engine(task, std::span(examples).first(std::min(examples.size(), kMostForEngine)),
                                  {&baseline_depth, 1}, batch)[0]});
  }
  return confusion_table(task, std::move(entries));
}

void Trial::run(cli::Console& console) const {
  if (is_wanted() && !job.models.empty())
    throw UsageError("--model measures a finished model; the classifier's flags try a new one");
  if (!dump_file.empty() && (recipe.per_length || (task == training::Task::Theme && themes.size() != 1)))
    throw UsageError("--dump needs one classifier: one theme, and no --per-length");
  const api::Config settings = api::load_config(job.sources);
  const training::Recipe wanted = recipe.recipe(task, seed, settings.pool.jobs, true);
  api::Output output(job.output, job.files);
  const api::ModelSet model_set(job.models);
  model_set.expect_only({name(task)});
  const ExampleSet set = choice.read(task, job.files, console);
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job(), !job.no_engine && task != training::Task::Theme);
  if (!is_wanted()) {
    const training::RawModel model =
        model_set.load_with(name(task), [&](std::string_view file) { return training::RawModel(task, file); });
    output.write(
        table({"the model", training::by_model(model, set.examples, settings.pool.jobs)}, set.examples, batch));
  } else if (task != training::Task::Theme) {
    output.write(try_recipe(*this, wanted, set.examples, batch));
  } else {
    for (const std::string& theme :
         themes.empty() ? tactics::Themes(tactics::kTacticalThemes.begin(), tactics::kTacticalThemes.end()) : themes) {
      try {
        output.write(theme + ": " + try_recipe(*this, wanted, set.for_theme(theme), batch));
      } catch (const ModelError& error) {
        if (themes.size() == 1) throw;
        console.note(theme + ": " + error.what());
      }
    }
  }
  output.write("In brackets: 95% intervals, from resampling games.\n");
  output.commit();
}

cli::Command evaluate_result_command() {
  return evaluate_games_command(training::Task::Result, "The result of a finished game, from its moves");
}
cli::Command evaluate_winner_command() {
  return evaluate_games_command(training::Task::Winner, "The winner of a game in progress, from its moves");
}

}  // namespace blindspot::lab
