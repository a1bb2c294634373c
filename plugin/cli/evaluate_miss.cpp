#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/row_input.hpp"
#include "plugin/cli/scoreboard.hpp"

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
  const auto missed = parse_missed(row);
  if (!missed) return missed.failure();
  return TestRow{origin, std::move(*question), *missed, parse_number<double>(row["maia_p_miss"])};
}

void evaluate(const ModelJob& job, Console& console) {
  const Settings settings = load_settings(job.sources);
  Output output(job.output, job.files);
  RowInput input(job.files, std::array<std::string_view, 4>{"moves", "rating", "best", "missed"}, console);
  const HumanModels models = ModelShelf(job.models).human();
  Batch batch(settings.pool, console, !job.no_engine);
  auto board = Scoreboard::for_chances("only moves");
  console.begin_progress("positions", input.count_rows());
  batch.run(
      [&] { return input.next(parse_row); },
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
        console.advance(1);
      });
  output.write(board.text());
  output.commit();
}

}  // namespace

Command evaluate_miss_command() {
  const auto job = std::make_shared<ModelJob>();
  Command command{"miss", "The miss chance, as `predict` gives it, on labelled only moves"};
  command.add(no_engine_flag(job->no_engine)).add(job->flags("labels", "CSV files from `label`"));
  command.run = [job](Console& console) { evaluate(*job, console); };
  return command;
}

}  // namespace blindspot
