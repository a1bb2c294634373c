#include "plugin/cli/trial.hpp"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "core/learn/sampling.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/models.hpp"

namespace blindspot {
namespace {

void dump(const RawModel& model, std::string_view part, std::span<const Example> examples, Output& output) {
  for (const Example& example : examples) {
    const Features features = model.features(example);
    std::string line;
    if (part == "train" && &example == examples.data()) {
      line = "part,label,chance";
      for (const FeatureName& name : features.names()) line += ',' + name.text();
      line += '\n';
    }
    line += fmt::format("{},{},{}", part, example.label, model.chances(example)[1]);
    for (const float value : features.values()) line += fmt::format(",{}", value);
    output.write(line + '\n');
  }
}

std::string try_recipe(const Trial& trial, Recipe recipe, const std::vector<Example>& examples, Batch& batch) {
  std::vector<std::uint64_t> games;
  games.reserve(examples.size());
  for (const Example& example : examples) games.push_back(example.game);
  const Split split = hold_out(folds_by_cluster(games, 5, trial.seed), 0);
  auto training = only_rows(examples, split.seen);
  if (std::exchange(recipe.classifier.balanced, false)) training = balanced(training, trial.task, trial.seed);
  const auto testing = only_rows(examples, split.unseen);
  const auto start = std::chrono::steady_clock::now();
  const RawModel model(trial.task, training, recipe);
  std::string text =
      fmt::format("Trained on {} examples in {:.3f} s; tested on a fifth of the games, held out.\n", training.size(),
                  std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  const std::string_view classifier = kClassifierNames[static_cast<std::size_t>(recipe.classifier.kind) - 1];
  text += trial.table({std::string(classifier), by_model(model, testing, recipe.classifier.threads)}, testing, batch);
  if (!model.importances().empty()) text += "  Importance in the forest: " + importance_text(model) + "\n\n";
  if (!trial.dump_file.empty()) {
    Output output(trial.dump_file, trial.job.files);
    dump(model, "train", training, output);
    dump(model, "test", testing, output);
    output.commit();
  }
  return text;
}

Command evaluate_games_command(Task task, std::string help) {
  const auto trial = std::make_shared<Trial>(task);
  Command command{std::string(name(task)), std::move(help), trial->flags()};
  command.run = [trial](Console& console) { trial->run(console); };
  return command;
}

}  // namespace

std::vector<Flag> Trial::flags() {
  Command all;
  all.add(job.flags("files", is_about_games(task) ? "Finished games"
                             : task == Task::Miss ? "CSV files from `label`"
                                                  : "Puzzles as CSV"))
      .add(no_engine_flag(job.no_engine))
      .add(choice.flags(task))
      .add(recipe.flags(task))
      .add(seed_flag(seed))
      .add(text_flag("--dump", "FILE", "Write a trial's features, labels and chances as CSV", dump_file));
  all.add(task == Task::Theme ? themes_flag("The themes to measure", themes)
                              : number_flag("--baseline-depth",
                                            fmt::format("The depth of the engine as a baseline ({})", baseline_depth),
                                            1, 200, baseline_depth));
  return all.flags;
}

std::string Trial::table(NamedVerdicts ours, std::vector<Example> examples, Batch& batch) const {
  constexpr std::size_t kMostForEngine = 3000;
  if (recipe.balanced()) {
    const auto rows = balanced_places(examples, task, seed);
    ours.verdicts = only_rows(ours.verdicts, rows);
    examples = only_rows(examples, rows);
  }
  std::vector entries{std::move(ours)};
  if (is_about_games(task)) entries.push_back({"last mover", by_last_mover(examples)});
  if (batch.evaluator() != nullptr && task != Task::Theme) {
    entries.push_back({fmt::format("Stockfish at depth {}", baseline_depth),
                       ask_engine(task, std::span(examples).first(std::min(examples.size(), kMostForEngine)),
                                  {&baseline_depth, 1}, batch)[0]});
  }
  return verdict_table(task, std::move(entries));
}

void Trial::run(Console& console) const {
  if (is_wanted() && !job.models.empty())
    throw UsageError("--model measures a finished model; the classifier's flags try a new one");
  if (!dump_file.empty() && (recipe.per_length || (task == Task::Theme && themes.size() != 1)))
    throw UsageError("--dump needs one classifier: one theme, and no --per-length");
  const Settings settings = load_settings(job.sources);
  const Recipe wanted = recipe.recipe(task, seed, settings.pool.jobs, true);
  Output output(job.output, job.files);
  const ModelShelf shelf(job.models);
  shelf.expect_only({name(task)});
  const ExampleSet set = choice.read(task, job.files, console);
  Batch batch(settings.pool, console, !job.no_engine && task != Task::Theme);
  if (!is_wanted()) {
    const RawModel model = shelf.load_with(name(task), [&](std::string_view file) { return RawModel(task, file); });
    output.write(table({"the model", by_model(model, set.examples, settings.pool.jobs)}, set.examples, batch));
  } else if (task != Task::Theme) {
    output.write(try_recipe(*this, wanted, set.examples, batch));
  } else {
    for (const std::string& theme : themes.empty() ? Themes(kTacticalThemes.begin(), kTacticalThemes.end()) : themes) {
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

Command evaluate_result_command() {
  return evaluate_games_command(Task::Result, "The result of a finished game, from its moves");
}
Command evaluate_winner_command() {
  return evaluate_games_command(Task::Winner, "The winner of a game in progress, from its moves");
}

}  // namespace blindspot
