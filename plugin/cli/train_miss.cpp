#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/row_input.hpp"
#include "plugin/cli/training_job.hpp"

namespace blindspot {
namespace {

struct TrainMissOptions {
  TrainingJob training;
  std::string classifier = "trees";
  std::string inputs;
  MoveWindow window;
};

struct LabelRow {
  Origin origin;
  MissExample example;
};

Expected<LabelRow> parse_row(const CsvReader::Row& row, const Origin& origin) {
  auto question = parse_question(row);
  if (!question) return question.failure();
  auto deep = parse_deep_view(row, *question);
  if (!deep) return deep.failure();
  const auto missed = parse_missed(row);
  if (!missed) return missed.failure();
  return LabelRow{origin, {{std::move(*question), std::move(*deep)}, *missed, origin.game}};
}

void train(const TrainMissOptions& options, Console& console) {
  const ModelJob& job = options.training.job;
  const bool trees = options.classifier == "trees";
  const bool full = options.inputs.empty() ? trees : options.inputs == "full";
  const MissTrainingPlan plan{trees ? ClassifierKind::Trees : ClassifierKind::Network,
                              full ? MissInputSet::Full : MissInputSet::Thesis, options.window, options.training.seed,
                              options.training.by_group};
  const Settings settings = load_settings(job.sources);
  Output output(options.training.model_path(), job.files);
  constexpr std::array<std::string_view, 7> kColumns{"moves", "rating",       "best",  "line",
                                                     "score", "second_score", "missed"};
  RowInput input(job.files, kColumns, console);
  const Policy policy = options.training.policy();

  // Labels do not hold the shallow search. It is in the cache if `label` ran here.
  Batch batch(settings.pool, console, full && !job.no_engine);
  std::vector<MissExample> examples;
  console.begin_progress("labels", input.count_rows());
  batch.run([&] { return input.next(parse_row); },
            [&](const LabelRow& row) {
              Evaluator* evaluator = batch.evaluator();
              return evaluator == nullptr ? Search()
                                          : evaluator->search(shallow_search(row.example.subject.question.history,
                                                                             settings.analysis.limits));
            },
            [&](LabelRow& row, Search& search) {
              row.example.subject.shallow = std::move(search.iterations);
              examples.push_back(std::move(row.example));
              console.advance(1);
            });
  output.write(MissModel::train(policy, examples, plan, report_to(console)).save());
  output.commit();
}

}  // namespace

Command train_miss_command() {
  const auto options = std::make_shared<TrainMissOptions>();
  Command command{"miss", "The chance of missing an only move, from the output of `label`"};
  command.add(options->training.flags("labels", "CSV files from `label`"))
      .add(choice_flag("--classifier", {"trees", "network"}, "Boosted trees (the default), or the thesis's network",
                       options->classifier))
      .add(choice_flag("--inputs", {"full", "thesis"},
                       "With or without the policy and the shallow search (full for trees, thesis for the network)",
                       options->inputs))
      .add(
          number_flag("--before", "Moves seen before the position (1)", 0, MoveWindow::kWidest, options->window.before))
      .add(number_flag("--after", "Moves seen of the engine's line (3)", 0, MoveWindow::kWidest, options->window.after))
      .add(no_engine_flag(options->training.job.no_engine));
  command.run = [options](Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot
