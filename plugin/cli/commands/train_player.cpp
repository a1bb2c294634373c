#include <fmt/core.h>

#include <memory>

#include "core/base/error.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"

namespace blindspot::cli {
namespace {

void train_player(const GameJob& job, Console& console) {
  if (job.output.empty()) throw UsageError("give a file for the model with -o");
  api::Analyst analyst = job.analyst(api::ModelSet::policy_kinds(), console);
  api::Output output(job.output, job.files);
  api::GameInput input = job.open(console);
  const api::PlayerModel model = analyst.learn_player(input, console.job());
  output.write(model.file);
  output.commit();
  console.note(fmt::format("learnt from {} moves in {} game{}; use it with --model, or as ModelFile in a GUI",
                           model.moves, model.games, model.games == 1 ? "" : "s"));
}

}  // namespace

Command train_player_command() {
  const auto job = std::make_shared<GameJob>();
  Command command{"player", "How one person plays: their openings and habits. It needs --player, and no engine"};
  command.add(job->flags()).add(model_flag(job->models));
  command.run = [job](Console& console) { train_player(*job, console); };
  return command;
}

}  // namespace blindspot::cli
