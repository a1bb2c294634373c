#include <memory>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/formats/pgn_writer.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_selection.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/shards/shard_output.hpp"
#include "plugin/render/epd_text.hpp"
#include "plugin/render/json_lines.hpp"

namespace blindspot::cli {
namespace {

struct ConvertOptions {
  std::vector<std::string> files;
  std::string output;
  FormatChoice format{{"pgn", "jsonl", "epd"}};
  bool every_position = false;
  GameSelection selection;
  api::SettingSources settings;
};

void convert(const ConvertOptions& options, Console& console) {
  const std::string format = options.format.for_output(options.output);
  if (options.every_position && format != "epd") throw UsageError("--every-position goes with --format epd");
  RecordOutput output(options.output, options.files, options.selection.shard);
  api::GameInput input = options.selection.open(options.files, console, options.settings);
  input.accept_any_length();
  if (!options.output.empty()) console.begin_progress("positions", input.count_positions());
  while (const auto record = input.next()) {
    output.write(record->origin.index,
                 format == "pgn"     ? formats::to_pgn(record->game)
                 : format == "jsonl" ? render::converted_json(record->origin.index, record->game)
                                     : render::game_epd(record->origin.index, record->game, options.every_position));
    console.advance(static_cast<double>(record->game.main_line.moves.size() + 1));
  }
  output.commit(console);
}

}  // namespace

Command convert_command() {
  const auto options = std::make_shared<ConvertOptions>();
  Command command{"convert", "Check games and write them as clean PGN, JSON Lines or EPD; no engine runs"};
  command.add(files_argument("games", "PGN files", options->files))
      .add(output_flag(options->output))
      .add(options->format.flag())
      .add(switch_flag("--every-position", "For EPD: all of a game's positions, not only the last",
                       options->every_position))
      .add(config_flag(options->settings))
      .add(options->selection.flags());
  options->selection.shard.attach_to(command);
  command.run = [options](Console& console) { convert(*options, console); };
  return command;
}

}  // namespace blindspot::cli
