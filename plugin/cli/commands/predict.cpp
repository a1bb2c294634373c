#include <fmt/core.h>

#include <memory>
#include <string>

#include "core/chess/uci_move.hpp"
#include "core/formats/label_row.hpp"
#include "core/human/forecaster.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/query_row.hpp"
#include "plugin/api/sources/row_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/shards/shard_output.hpp"

namespace blindspot::cli {
namespace {

void predict_rows(const ModelJob& job, Console& console) {
  api::Analyst analyst = job.analyst(api::ModelSet::human_kinds(), console);
  note_if_misnamed(job.output, "CSV", console);
  RecordOutput output(job.output, job.files, job.shard);
  api::RowInput input(job.files, formats::kQueryColumns, console.job(), job.shard);
  output.heading("index,p_miss,likeliest\n");
  const auto write = [&](const api::QueryRow& row, const human::Prediction& prediction) {
    const std::string likeliest =
        prediction.likeliest ? to_uci(*prediction.likeliest, row.query.history.variant()) : "";
    output.write(row.origin.index, fmt::format("{},{:.5f},{}\n", row.origin.index, prediction.miss_chance, likeliest));
  };
  analyst.predict_all(input, write, console.job());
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

}  // namespace blindspot::cli
