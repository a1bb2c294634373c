#include <cstddef>
#include <memory>

#include "core/analysis/game_analysis.hpp"
#include "core/formats/label_row.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/shards/shard_output.hpp"

namespace blindspot::cli {
namespace {

struct LabelOptions {
  GameJob job;
  bool screen = false;
  bool quick = false;

  analysis::Wanted wanted() const {
    return quick ? analysis::Wanted::MostOnlyMoves : screen ? analysis::Wanted::OnlyMoves : analysis::Wanted::AllLabels;
  }
};

void label(const LabelOptions& options, Console& console) {
  const GameJob& job = options.job;
  api::Analyst analyst = job.analyst({}, console);
  note_if_misnamed(job.output, "CSV", console);
  RecordOutput output(job.output, job.files, job.selection.shard);
  api::GameInput input = job.open(console);
  output.heading(formats::label_header());
  const auto write = [&](const api::InputGame& record, const api::LabelledGame& labelled) {
    const analysis::GameAnalysis& game = labelled.analysis;
    for (std::size_t ply = 0; ply < game.plies(); ++ply) {
      if (!game.labels[ply].only_move) continue;
      const int rating = labelled.ratings[game.mover(ply)].on_lichess();
      output.write(record.origin.index, formats::label_line(record.origin.index, record.game, game, ply, rating));
    }
    console.hide_progress();
    output.flush();
  };
  analyst.label_all(input, options.wanted(), write, console.job());
  output.commit(console);
}

}  // namespace

Command label_command() {
  const auto options = std::make_shared<LabelOptions>();
  Command command{"label", "Write the positions with only one good move as CSV"};
  command
      .add(switch_flag("--screen", "Faster: search no deeper for the sake of other moves' judgements", options->screen))
      .add(switch_flag("--quick", "Faster still: judge no move, and give up early where no gap shows", options->quick))
      .add(options->job.flags());
  options->job.selection.shard.attach_to(command);
  command.run = [options](Console& console) { label(*options, console); };
  return command;
}

}  // namespace blindspot::cli
