#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/sources/own_games.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/repertoire_flags.hpp"
#include "plugin/render/repertoire_json.hpp"
#include "plugin/render/repertoire_text.hpp"

namespace blindspot::cli {
namespace {

struct OpeningsOptions {
  GameJob job;
  FormatChoice format{{"text", "json"}};
  std::optional<std::size_t> fewest_games;
  RepertoireFlags repertoire;
};

void write_openings(OpeningsOptions& options, Console& console) {
  // The games and the repertoire are one person's.
  std::vector<std::string>& players = options.job.selection.players;
  if (players.empty()) players = options.repertoire.names;
  if (options.repertoire.names.empty() && !options.repertoire.files.empty()) options.repertoire.names = players;
  const GameJob& job = options.job;
  const bool as_json = options.format.for_output(job.output) == "json";
  api::Analyst analyst = job.analyst({}, console);
  api::Output output(job.output, options.repertoire.inputs_with(job));
  const auto repertoires = options.repertoire.read(job, console);
  api::GameInput input = job.open(console);
  const auto games = api::read_games_for_openings(input, analyst.config().rating, console.job());
  const auto surveys = analyst.openings(games, options.fewest_games, console.job());
  render::Json json = render::openings_json(surveys);
  std::string text = render::openings_text(surveys);
  if (repertoires) {
    const api::RepertoireCheck check = analyst.check_repertoire(*repertoires, games);
    json.update(render::repertoire_json(check));
    text += render::repertoire_text(check);
  }
  output.write(as_json ? render::to_text(json) + '\n' : text);
  output.commit();
}

}  // namespace

Command openings_command() {
  const auto options = std::make_shared<OpeningsOptions>();
  Command command{"openings", "Show what a player opens with, how they score, and the errors that they repeat",
                  options->job.flags()};
  command.add(options->format.flag())
      .add(options->repertoire.flags())
      .add(number_flag("--min-games", "The games that a line needs (a thirtieth of the colour's)", 1, 1'000'000,
                       options->fewest_games))
      .add(switch_flag("--no-engine", "Only the tree and the scores, without the errors", options->job.no_engine));
  command.run = [options](Console& console) { write_openings(*options, console); };
  return command;
}

}  // namespace blindspot::cli
