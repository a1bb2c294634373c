#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/profile_text.hpp"
#include "plugin/cli/review_job.hpp"
#include "plugin/models.hpp"
#include "plugin/report/profile_json.hpp"

namespace blindspot {
namespace {

struct ProfileOptions {
  GameJob job;
  FormatChoice format{{"text", "json"}};
  std::vector<std::string> models;
  bool pool = false;
};

void write_profile(const ProfileOptions& options, Console& console) {
  const GameJob& job = options.job;
  if (job.selection.players.empty() != options.pool)
    throw UsageError("give --player NAME, or else --pool to take all players as one");
  const Settings settings = job.settings();
  Output output(job.output, job.files);
  GameInput input(job.files, console, job.selection);
  const HumanModels models = ModelShelf(options.models).human();
  Batch batch(settings.pool, console);
  PlayerRecord record;
  review_games(job, input, models, batch, console,
               [&](InputGame& next, const Review& review) { record.add(next.origin.index, next.game, review); });
  const PlayerProfile profile = record.profile();
  output.write(options.format.for_output(job.output) == "json"
                   ? profile_json(profile) + '\n'
                   : profile_headlines(profile) + findings_table(profile.spots.findings) + trend_table(profile.trend));
  output.commit();
}

}  // namespace

Command profile_command() {
  const auto options = std::make_shared<ProfileOptions>();
  Command command{"profile", "Show a player's blind spots and strengths"};
  command.add(options->job.flags())
      .add(options->format.flag())
      .add(switch_flag("--pool", "Take all the players as one", options->pool))
      .add(model_flag(options->models));
  command.run = [options](Console& console) { write_profile(*options, console); };
  return command;
}

}  // namespace blindspot
