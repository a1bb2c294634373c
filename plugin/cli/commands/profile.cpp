#include <memory>
#include <string>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/study/profile/player_record.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/render/json.hpp"
#include "plugin/render/plan_text.hpp"
#include "plugin/render/profile_json.hpp"
#include "plugin/render/profile_text.hpp"

namespace blindspot::cli {
namespace {

struct ProfileOptions {
  GameJob job;
  FormatChoice format{{"text", "json"}};
  std::string baseline;
  bool pool = false;
  bool details = false;
};

void write_profile(const ProfileOptions& options, Console& console) {
  const GameJob& job = options.job;
  if (job.selection.players.empty() != options.pool)
    throw UsageError("give --player NAME, or else --pool to take all players as one");
  const auto baseline = sortable_date(options.baseline);
  if (!options.baseline.empty() && !baseline)
    throw UsageError("--baseline " + in_quotes(options.baseline) +
                     " is no date; write the year first, as in 2025-03-14");
  const bool as_json = options.format.for_output(job.output) == "json";
  api::Analyst analyst = job.analyst(api::ModelSet::profile_kinds(), console);
  api::Output output(job.output, job.files);
  api::GameInput input = job.open(console);
  const study::PlayerProfile profile = analyst.profile_before(baseline.value_or(""), input, console.job());
  output.write(as_json ? render::to_text(render::profile_json(profile)) + '\n' : render::plan_text(profile));
  if (options.details && !as_json) output.write(render::profile_details(profile));
  output.commit();
}

}  // namespace

Command profile_command() {
  const auto options = std::make_shared<ProfileOptions>();
  Command command{"profile", "Say what a player should train, and where their points go"};
  command.add(options->job.flags())
      .add(options->format.flag())
      .add(text_flag("--baseline", "DATE",
                     "Make the plan from the games before this day, and say how each item has done since",
                     options->baseline))
      .add(switch_flag("--details", "Also show every cause, and the only moves by kind", options->details))
      .add(switch_flag("--pool", "Take all the players as one", options->pool))
      .add(model_flag(options->job.models));
  command.run = [options](Console& console) { write_profile(*options, console); };
  return command;
}

}  // namespace blindspot::cli
