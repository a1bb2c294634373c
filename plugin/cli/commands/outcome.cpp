#include <memory>
#include <span>

#include "core/human/lookahead_policy.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/shards/shard_output.hpp"
#include "plugin/render/json_lines.hpp"

namespace blindspot::cli {
namespace {

void outcome(const GameJob& job, Console& console) {
  api::Analyst analyst =
      job.analyst({human::Policy::kKind, human::LookaheadPolicy::kKind, human::OutcomeModel::kKind}, console);
  note_if_misnamed(job.output, "JSONL", console);
  RecordOutput output(job.output, job.files, job.selection.shard);
  api::GameInput input = job.open(console);
  const auto write = [&](const api::InputGame& record, std::span<const human::OutcomeChances> chances) {
    output.write(record.origin.index, render::outcome_json(record.origin.index, chances));
  };
  analyst.outcomes(input, write, console.job());
  output.commit(console);
}

}  // namespace

Command outcome_command() {
  const auto job = std::make_shared<GameJob>();
  job->sources.command_defaults = api::kOutcomeDefaults;
  Command command{"outcome", "Give the two players' win, draw and loss chances after each ply (default depth 8)"};
  command.add(job->flags()).add(no_engine_flag(job->no_engine)).add(model_flag(job->models));
  job->selection.shard.attach_to(command);
  command.run = [job](Console& console) { outcome(*job, console); };
  return command;
}

}  // namespace blindspot::cli
