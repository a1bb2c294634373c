#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/formats/csv.hpp"
#include "core/learn/classifier.hpp"
#include "core/training/metrics.hpp"
#include "core/training/thesis/classifications.hpp"
#include "core/training/thesis/example.hpp"
#include "core/training/thesis/raw_model.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/lab/example_input.hpp"
#include "plugin/lab/experiment_plan.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/recipe_flags.hpp"
#include "plugin/lab/tables/confusion_table.hpp"

namespace blindspot::lab {
namespace {

struct ExperimentsOptions {
  std::vector<std::string> files;
  std::string output;
  std::string data = ".";
  std::string labels;
  bool quick = false;
  api::SettingSources sources;
};

using Cells = std::vector<std::string>;

/// The results so far. Each one is written at once, so that a run can go on where it was.
class ResultFile {
 public:
  static constexpr std::array<std::string_view, 16> kColumns{
      "experiment", "table",      "settings", "theme", "classifier", "features", "before",  "after",
      "depth",      "per_length", "train",    "test",  "accuracy",   "interval", "seconds", "importance"};
  static constexpr std::size_t kKeyColumns = 10;

  explicit ResultFile(std::string path)
      : path_(std::move(path)), text_(formats::csv_line(Cells(kColumns.begin(), kColumns.end()))) {
    if (!std::filesystem::is_regular_file(path_) || std::filesystem::is_empty(path_)) return;
    try {
      formats::CsvReader earlier(api::file_source(path_), kColumns);
      if (!std::equal(kColumns.begin(), kColumns.end(), earlier.header().begin(), earlier.header().end()))
        throw IoError("its columns have been changed");
      while (const auto row = earlier.next()) {
        if (!*row) throw IoError(row->cause());
        keep((*row)->cells());
      }
    } catch (const IoError& error) {
      throw IoError(fmt::format("{} does not hold earlier results to go on from: {}", path_, error.what()));
    }
  }

  bool has(const Cells& key) const { return keys_.contains(key); }
  void add(const Cells& row) {
    keep(row);
    if (!path_.empty()) api::write_file(path_, text_);
  }
  const std::string& text() const { return text_; }

 private:
  void keep(const Cells& row) {
    keys_.emplace(row.begin(), row.begin() + kKeyColumns);
    text_ += formats::csv_line(row);
  }

  std::string path_;
  std::string text_;
  std::set<Cells> keys_;
};

class ExperimentRunner {
 public:
  ExperimentRunner(const ExperimentsOptions& options, cli::Console& console)
      : options_(options), settings_(api::load_config(options.sources)), console_(console) {}

  std::string path_of(const ExperimentPlan::Source& source) const {
    if (source.file != "labels") return std::filesystem::path(options_.data) / source.file;
    if (options_.labels.empty()) throw UsageError("these experiments need --labels, the output of `label`");
    return options_.labels;
  }

  /// The cells behind the key.
  Cells run(const ExperimentPlan& plan, const ExperimentPlan::Arm& arm) {
    constexpr std::size_t kFewest = 20;
    const std::string& classifier = arm.recipe.classifier;
    const bool learns = cli::index_among(learn::kClassifierNames, classifier) < learn::kClassifierNames.size();
    const auto testing = examples(plan, plan.test, arm);
    const auto training = learns ? examples(plan, plan.train, arm) : std::vector<training::Example>();
    Cells cells{std::to_string(training.size()), std::to_string(testing.size()), "", "", "", ""};
    if (testing.size() < kFewest || (learns && training.size() < kFewest)) return cells;
    training::Classifications classifications = training::by_last_mover(testing);
    if (learns) {
      const auto start = std::chrono::steady_clock::now();
      const training::RawModel model(plan.task, training, arm.recipe.recipe(plan.task, 1, settings_.pool.jobs, true));
      cells[4] = fmt::format("{:.1f}", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      cells[5] = training::importance_text(model);
      classifications = training::by_model(model, testing, settings_.pool.jobs);
    } else if (classifier == "engine") {
      if (!analyst_) analyst_ = cli::make_analyst(settings_, {}, console_);
      api::Batch batch = analyst_->batch(console_.job());
      classifications = ask_engine(plan.task, testing, std::array{std::max(arm.depth, 1)}, batch)[0];
    } else if (classifier == "majority") {
      classifications = training::by_majority(classifications);
    }
    const training::Estimate accuracy = training::accuracy_of(classifications);
    cells[2] = fmt::format("{:.1f}", 100 * accuracy.value);
    cells[3] = fmt::format("{:.1f} to {:.1f}", 100 * accuracy.low, 100 * accuracy.high);
    return cells;
  }

 private:
  std::vector<training::Example> examples(const ExperimentPlan& plan, const ExperimentPlan::Source& source,
                                          const ExperimentPlan::Arm& arm) {
    auto& [key, set] = loaded_[&source == &plan.train ? 0 : 1];
    const std::string wanted = fmt::format("{} {} {} {}", name(plan.task), source.records, plan.every, source.file);
    if (std::exchange(key, wanted) != wanted)
      set = ExampleChoice{source.records == 0 ? std::nullopt : std::optional(source.records), plan.every}.read(
          plan.task, {path_of(source)}, console_);
    // As in the thesis, a model that is shown so many plies meets only puzzles that have them.
    const bool is_puzzle = plan.task == training::Task::Difficulty || plan.task == training::Task::Theme;
    auto chosen = set.for_theme(plan.task == training::Task::Theme ? arm.theme : "",
                                is_puzzle ? arm.recipe.after.value_or(0) : 0);
    const std::size_t most = source.examples == 0 ? SIZE_MAX : source.examples;
    if (plan.balanced) return training::balanced(chosen, plan.task, 1, most);
    chosen.resize(std::min(chosen.size(), most));
    return chosen;
  }

  const ExperimentsOptions& options_;
  api::Config settings_;
  cli::Console& console_;
  std::optional<api::Analyst> analyst_;
  std::array<std::pair<std::string, ExampleSet>, 2> loaded_;  // the last files for training and for testing
};

void run_experiments(const ExperimentsOptions& options, cli::Console& console) {
  ExperimentRunner runner(options, console);
  std::vector<ExperimentPlan> plans;
  double trials = 0;
  for (const std::string& file : options.files) {
    for (ExperimentPlan& plan : read_experiment(file, options.quick)) {
      for (const auto* source : {&plan.train, &plan.test}) api::file_source(runner.path_of(*source));
      trials += static_cast<double>(plan.arms.size());
      plans.push_back(std::move(plan));
    }
  }
  const bool to_file = !options.output.empty() && options.output != "-";
  ResultFile results(to_file ? options.output : "");
  console.begin_progress("trials", trials);
  for (const ExperimentPlan& plan : plans) {
    for (const auto& arm : plan.arms) {
      const auto number = [](std::optional<int> value) { return value ? std::to_string(*value) : ""; };
      const RecipeFlags& recipe = arm.recipe;
      Cells row{plan.experiment,
                plan.table,
                plan.fingerprint,
                arm.theme,
                recipe.classifier,
                recipe.features,
                number(recipe.before),
                number(recipe.after),
                arm.depth == 0 ? "" : std::to_string(arm.depth),
                recipe.per_length ? "1" : "0"};
      if (!results.has(row)) {
        for (std::string& cell : runner.run(plan, arm)) row.push_back(std::move(cell));
        results.add(row);
      }
      console.advance(1);
    }
  }
  console.end_progress();
  if (to_file) return;
  api::Output output("");
  output.write(results.text());
  output.commit();
}

}  // namespace

cli::Command experiments_command() {
  const auto options = std::make_shared<ExperimentsOptions>();
  cli::Command command{"experiments", "Run the thesis's experiments, or your own, and write their results as CSV"};
  command.add(cli::files_argument("experiments", "TOML files, such as those in configs/experiments", options->files))
      .add(cli::text_flag("-o,--output", "FILE",
                          "Keep the results here as they come, and go on from those that it holds", options->output))
      .add(cli::text_flag("--data", "FOLDER", "Where the files that the experiments name are", options->data))
      .add(cli::text_flag("--labels", "FILE", "The output of `label`, for experiments that name \"labels\"",
                          options->labels))
      .add(cli::switch_flag("--quick", "A twentieth of the data, and fewer trials", options->quick))
      .add(cli::engine_flags(options->sources));
  command.run = [options](cli::Console& console) { run_experiments(*options, console); };
  return command;
}

}  // namespace blindspot::lab
