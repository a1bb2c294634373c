#include "plugin/api/sources/sites/fetch.hpp"

#include <memory>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/pgn_writer.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_selection.hpp"
#include "plugin/cli/output_name.hpp"

namespace blindspot::cli {
namespace {

struct FetchOptions {
  std::vector<std::string> sources;
  std::string output;
  GameSelection selection;
  api::SettingSources settings;
};

void fetch_games(const FetchOptions& options, Console& console) {
  for (const std::string& source : options.sources) {
    if (!api::is_site_source(source))
      throw UsageError(in_quotes(source) + " is not lichess:NAME, chess.com:NAME or a link");
  }
  note_if_misnamed(options.output, "PGN", console);
  api::Output output(options.output);
  api::GameInput input = options.selection.open(options.sources, console, options.settings);
  input.accept_any_length();
  while (const auto record = input.next()) output.write(formats::to_pgn(record->game));
  output.commit();
}

}  // namespace

Command fetch_command() {
  const auto options = std::make_shared<FetchOptions>();
  Command command{"fetch", "Get games from Lichess or chess.com as PGN; only new ones are downloaded"};
  command
      .add(Flag{"sources", Flag::Takes::Many, "SOURCE",
                "lichess:NAME, chess.com:NAME, or a link to a profile, a Lichess game or a study",
                [options](const std::string& source) { options->sources.push_back(source); }})
      .add(output_flag(options->output))
      .add(config_flag(options->settings))
      .add(options->selection.flags());
  command.run = [options](Console& console) { fetch_games(*options, console); };
  return command;
}

}  // namespace blindspot::cli
