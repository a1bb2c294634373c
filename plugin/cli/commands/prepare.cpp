#include <memory>
#include <string>

#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/repertoire_flags.hpp"
#include "plugin/render/preparation_pgn.hpp"
#include "plugin/render/repertoire_json.hpp"
#include "plugin/render/repertoire_text.hpp"

namespace blindspot::cli {
namespace {

struct PrepareOptions {
  GameJob job;
  FormatChoice format{{"text", "json", "pgn"}};
  RepertoireFlags repertoire;
};

void prepare(const PrepareOptions& options, Console& console) {
  const GameJob& job = options.job;
  const std::string format = options.format.for_output(job.output);
  api::Analyst analyst = job.analyst({human::Policy::kKind}, console);
  api::Output output(job.output, options.repertoire.inputs_with(job));
  api::PreparationWish wish;
  if (const auto own = options.repertoire.read(job, console))
    wish.repertoires = {{(*own)[Color::White], (*own)[Color::Black]}};
  api::GameInput input = job.open(console);
  const api::Preparation preparation = analyst.prepare(input, wish, console.job());
  const std::string& opponent = job.selection.players[0];
  output.write(format == "json"  ? render::to_text(render::preparation_json(preparation)) + '\n'
               : format == "pgn" ? render::preparation_pgn(preparation, opponent, wish.searched)
                                 : render::preparation_text(preparation, opponent));
  output.commit();
}

}  // namespace

Command prepare_command() {
  const auto options = std::make_shared<PrepareOptions>();
  Command command{"prepare", "Prepare against the --player: what they play, and sound lines in which they go wrong",
                  options->job.flags()};
  command.add(options->format.flag()).add(options->repertoire.flags()).add(model_flag(options->job.models));
  command.run = [options](Console& console) { prepare(*options, console); };
  return command;
}

}  // namespace blindspot::cli
