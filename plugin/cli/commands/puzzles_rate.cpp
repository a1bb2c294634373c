#include <fmt/core.h>

#include <memory>
#include <optional>
#include <string>

#include "core/base/error.hpp"
#include "core/puzzles/rated_puzzle.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/shards/shard_output.hpp"
#include "plugin/render/rated_table.hpp"

namespace blindspot::cli {
namespace {

void rate(const ModelJob& job, std::optional<int> verify_depth, Console& console) {
  if (job.files.size() > 1) throw UsageError("give one file: its columns are kept");
  note_if_misnamed(job.output, "CSV", console);
  api::Analyst analyst =
      job.analyst({puzzles::RatingModel::kKind, puzzles::ThemeModel::kKind, puzzles::DifficultyModel::kKind}, console);
  RecordOutput output(job.output, job.files, job.shard);
  api::PositionInput input(job.files, console.job(), job.shard);
  const render::RatedTable table(input.reader());
  for (const std::string& name : table.renamed())
    console.note(fmt::format("the input's own column {0} is kept as Input{0}", name));
  output.heading(table.header());
  const auto write = [&](const api::InputPosition& next, const puzzles::RatedPuzzle& rated) {
    output.write(next.origin.index, table.line(next.record, rated));
  };
  analyst.rate_all(input, verify_depth, write, console.job());
  output.commit(console);
}

}  // namespace

Command puzzles_rate_command() {
  const auto job = std::make_shared<ModelJob>();
  Command command{"rate", "Give puzzles a rating, a difficulty and themes, and check their solutions"};
  command.add(no_engine_flag(job->no_engine)).add(job->flags("puzzles", "One file of Lichess CSV, PGN, EPD or FENs"));
  const auto verify_depth = std::make_shared<std::optional<int>>();
  command.add(number_flag("--verify-depth", "The depth at which a doubt about a solution is confirmed (--depth + 4)", 1,
                          200, *verify_depth));
  job->shard.attach_to(command);
  command.run = [job, verify_depth](Console& console) { rate(*job, *verify_depth, console); };
  return command;
}

}  // namespace blindspot::cli
