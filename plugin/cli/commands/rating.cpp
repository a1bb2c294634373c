#include <fmt/core.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/human/strength_model.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"

namespace blindspot::cli {
namespace {

std::string rating_row(std::string_view index, std::string_view side, human::RatingEstimate estimate) {
  return fmt::format("{},{},{},{},{}\n", index, side, estimate.rating, estimate.low, estimate.high);
}

void write_ratings(const GameJob& job, Console& console) {
  api::Analyst analyst = job.analyst(api::ModelSet::human_kinds(), console);
  note_if_misnamed(job.output, "CSV", console);
  api::Output output(job.output, job.files);
  api::GameInput input = job.open(console);
  output.write("index,side,rating,low,high\n");
  const bool of_one_player = !job.selection.players.empty();
  std::vector<human::Performance> theirs;
  const auto write = [&](const api::InputGame& record, const ByColor<human::Performance>& sides) {
    for (const Color side : kColors) {
      if (!record.judged[side]) continue;
      output.write(
          rating_row(std::to_string(record.origin.index), to_lower(name(side)), analyst.rating({&sides[side], 1})));
      if (of_one_player) theirs.push_back(sides[side]);
    }
  };
  analyst.performances(input, write, console.job());
  if (!theirs.empty()) output.write(rating_row("all", "", analyst.rating(theirs)));
  output.commit();
}

}  // namespace

Command rating_command() {
  const auto job = std::make_shared<GameJob>();
  Command command{"rating", "Estimate the players' Lichess ratings from their moves alone; needs no engine"};
  command.add(files_argument("games", "PGN files", job->files))
      .add(output_flag(job->output))
      .add(job->selection.flags())
      .add(model_flag(job->models))
      .add(setting_flags("engine.jobs", job->sources))
      .add(config_flag(job->sources));
  command.run = [job](Console& console) { write_ratings(*job, console); };
  return command;
}

}  // namespace blindspot::cli
