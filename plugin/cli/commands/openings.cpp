#include <cstddef>
#include <memory>
#include <optional>

#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/render/repertoire_json.hpp"
#include "plugin/render/repertoire_text.hpp"

namespace blindspot::cli {
namespace {

struct OpeningsOptions {
  GameJob job;
  FormatChoice format{{"text", "json"}};
  std::optional<std::size_t> fewest_games;
};

void write_openings(const OpeningsOptions& options, Console& console) {
  const GameJob& job = options.job;
  const bool as_json = options.format.for_output(job.output) == "json";
  api::Analyst analyst = job.analyst({}, console);
  api::Output output(job.output, job.files);
  api::GameInput input = job.open(console);
  const auto repertoires = analyst.openings(input, options.fewest_games, console.job());
  output.write(as_json ? render::to_text(render::openings_json(repertoires)) + '\n'
                       : render::openings_text(repertoires));
  output.commit();
}

}  // namespace

Command openings_command() {
  const auto options = std::make_shared<OpeningsOptions>();
  Command command{"openings", "Show what a player opens with, how they score, and the errors that they repeat",
                  options->job.flags()};
  command.add(options->format.flag())
      .add(number_flag("--min-games", "The games that a line needs (a thirtieth of the colour's)", 1, 1'000'000,
                       options->fewest_games))
      .add(switch_flag("--no-engine", "Only the tree and the scores, without the errors", options->job.no_engine));
  command.run = [options](Console& console) { write_openings(*options, console); };
  return command;
}

}  // namespace blindspot::cli
