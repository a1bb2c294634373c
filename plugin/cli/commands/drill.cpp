#include <memory>

#include "core/base/error.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/render/drill_json.hpp"

namespace blindspot::cli {
namespace {

void write_drill(const GameJob& job, Console& console) {
  if (job.selection.players.empty()) throw UsageError("say whose drill, with --player NAME");
  api::Analyst analyst = job.analyst(api::ModelSet::profile_kinds(), console);
  note_if_misnamed(job.output, "JSON", console);
  api::Output output(job.output, job.files);
  api::GameInput input = job.open(console);
  const study::PlayerProfile profile = analyst.profile(input, console.job());
  output.write(render::to_text({{"cards", render::cards_json(analyst.drill(profile, console.job()))},
                                {"exercises", render::exercises_json(profile)},
                                {"schedule", render::schedule_json()}}) +
               '\n');
  output.commit();
}

}  // namespace

Command drill_command() {
  const auto job = std::make_shared<GameJob>();
  Command command{"drill", "Write a player's drill cards as JSON; the report lets you play them", job->flags()};
  command.add(model_flag(job->models));
  command.run = [job](Console& console) { write_drill(*job, console); };
  return command;
}

}  // namespace blindspot::cli
