#include <fmt/core.h>

#include "core/chess/uci_move.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/row_input.hpp"
#include "plugin/cli/shard_output.hpp"

namespace blindspot {
namespace {

struct QuestionRow {
  Origin origin;
  Question question;
};

Expected<QuestionRow> parse_row(const CsvReader::Row& row, const Origin& origin) {
  auto question = parse_question(row);
  if (!question) return question.failure();
  return QuestionRow{origin, std::move(*question)};
}

void predict_rows(const ModelJob& job, Console& console) {
  const Settings settings = load_settings(job.sources);
  RecordOutput output(job.output, job.files, job.shard);
  RowInput input(job.files, kQuestionColumns, console, job.shard);
  const HumanModels models = ModelShelf(job.models).human();
  Batch batch(settings.pool, console, !job.no_engine);
  console.begin_progress("positions", input.count_rows());
  output.heading("index,p_miss,likeliest\n");
  batch.run(
      [&] { return input.next(parse_row); },
      [&](const QuestionRow& row) { return predict(row.question, models, settings.analysis, batch.evaluator()); },
      [&](const QuestionRow& row, const Prediction& prediction) {
        output.write(
            row.origin.index,
            fmt::format("{},{:.5f},{}\n", row.origin.index, prediction.miss_chance,
                        prediction.likeliest ? to_uci(*prediction.likeliest, row.question.history.variant()) : ""));
        console.advance(1);
      });
  output.commit(console);
}

}  // namespace

Command predict_command() {
  const auto job = std::make_shared<ModelJob>();
  Command command{"predict", "Give each position's miss chance and likeliest move"};
  command.add(no_engine_flag(job->no_engine))
      .add(job->flags("positions", "CSV with moves, rating and best, and perhaps fen, time_control and clock"));
  job->shard.attach_to(command);
  command.run = [job](Console& console) { predict_rows(*job, console); };
  return command;
}

}  // namespace blindspot
