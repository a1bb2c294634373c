#include <fmt/core.h>

#include "core/chess/fen.hpp"
#include "core/error.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_input.hpp"
#include "plugin/cli/json_lines.hpp"
#include "plugin/cli/shard_output.hpp"

namespace blindspot {
namespace {

struct ConvertOptions {
  std::vector<std::string> files;
  std::string output;
  FormatChoice format{{"pgn", "jsonl", "epd"}};
  bool every_position = false;
  GameSelection selection;
};

std::string to_epd(const InputGame& record, bool every_position) {
  const auto positions = record.game.history().positions();
  std::string lines;
  for (std::size_t ply = every_position ? 0 : positions.size() - 1; ply < positions.size(); ++ply) {
    const std::string fen = to_fen(positions[ply], record.game.variant);
    const auto fields = words(fen);
    lines += fmt::format("{} hmvc {}; fmvn {}; id \"game {} ply {}\";\n", join(std::span(fields).first(4), " "),
                         fields[4], fields[5], record.origin.index, ply);
  }
  return lines;
}

void convert(const ConvertOptions& options, Console& console) {
  const std::string format = options.format.for_output(options.output);
  if (options.every_position && format != "epd") throw UsageError("--every-position goes with --format epd");
  RecordOutput output(options.output, options.files, options.selection.shard);
  GameInput input(options.files, console, options.selection);
  input.accept_any_length();
  if (!options.output.empty()) console.begin_progress("positions", input.count_positions());
  while (const auto record = input.next()) {
    output.write(record->origin.index, format == "pgn"     ? to_pgn(record->game)
                                       : format == "jsonl" ? converted_json(record->origin.index, record->game)
                                                           : to_epd(*record, options.every_position));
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
      .add(options->selection.flags());
  options->selection.shard.attach_to(command);
  command.run = [options](Console& console) { convert(*options, console); };
  return command;
}

}  // namespace blindspot
