#include <fmt/core.h>

#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/row_input.hpp"
#include "plugin/cli/scoreboard.hpp"
#include "plugin/cli/trial.hpp"

namespace blindspot {
namespace {

struct TestRow {
  Origin origin;
  Question question;  // all that the model is shown
  bool missed;
  std::optional<double> maia;
};

Expected<TestRow> parse_row(const CsvReader::Row& row, const Origin& origin) {
  auto question = parse_question(row);
  if (!question) return question.failure();
  const auto missed = parse_missed(row["missed"]);
  if (!missed) return missed.failure();
  return TestRow{origin, std::move(*question), *missed, parse_number<double>(row["maia_p_miss"])};
}

void evaluate(const Trial& trial, Console& console) {
  if (trial.is_wanted()) return trial.run(console);
  const ModelJob& job = trial.job;
  const Settings settings = load_settings(job.sources);
  Output output(job.output, job.files);
  RowInput input(job.files, std::array<std::string_view, 4>{"moves", "rating", "best", "missed"}, console);
  const HumanModels models = ModelShelf(job.models).human();
  Batch batch(settings.pool, console, !job.no_engine);
  auto board = Scoreboard::for_chances("only moves");
  std::vector<Example> examples;
  std::vector<Forecast> forecasts;
  console.begin_progress("positions", input.count_rows());
  batch.run(
      [&, left = trial.choice.first.value_or(SIZE_MAX)]() mutable {
        return left-- == 0 ? std::nullopt : input.next(parse_row);
      },
      [&](const TestRow& row) {
        const Question& question = row.question;
        const auto view = models.policy.view(question.history);
        std::vector<Scoreboard::Entry> entries{
            {"Blindspot", predict(question, models, settings.analysis, batch.evaluator()).miss_chance, row.missed},
            {"policy alone", 1.0 - view.odds(question.player).played[view.place_of(question.best)], row.missed}};
        if (row.maia) entries.push_back({"Maia-1", *row.maia, row.missed});
        return entries;
      },
      [&](const TestRow& row, const std::vector<Scoreboard::Entry>& entries) {
        board.add(row.origin.game, row.question.player.rating, entries);
        examples.push_back({row.question.history, {row.question.best}, row.missed ? 1 : 0, row.origin.game});
        forecasts.push_back({entries[0].chance, row.missed});
        console.advance(1);
      });
  output.write(board.text());
  const double cut = trial.recipe.balanced() ? base_rate(forecasts) : 0.5;
  Verdicts verdicts;
  for (std::size_t at = 0; at < examples.size(); ++at)
    verdicts.push_back({examples[at].label, forecasts[at].chance > cut ? 1 : 0, examples[at].game});
  output.write(fmt::format("\nFound or missed, with the cut at a chance of {:.3f}\n", cut));
  output.write(trial.table({"Blindspot", std::move(verdicts)}, std::move(examples), batch));
  output.commit();
}

}  // namespace

Command evaluate_miss_command() {
  const auto trial = std::make_shared<Trial>(Task::Miss);
  Command command{"miss", "The miss chance, as `predict` gives it, on labelled only moves"};
  command.add(trial->flags());
  command.run = [trial](Console& console) { evaluate(*trial, console); };
  return command;
}

}  // namespace blindspot
