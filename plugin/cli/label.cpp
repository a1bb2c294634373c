#include "core/annotation/own_notes.hpp"
#include "core/human/label_row.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/shard_output.hpp"

namespace blindspot {
namespace {

struct LabelOptions {
  GameJob job;
  bool screen = false;
};

void label(const LabelOptions& options, Console& console) {
  const Settings settings = options.job.settings();
  RecordOutput output(options.job.output, options.job.files, options.job.selection.shard);
  GameInput input(options.job.files, console, options.job.selection);
  Batch batch(settings.pool, console);
  AssumedRatingNote assumed;
  console.begin_progress("positions", input.count_positions());
  output.heading(label_header());
  batch.run([&] { return input.next(); },
            [&](InputGame& record) {
              strip_notes(record.game);  // our own evaluations are no hints
              GameTask task = options.job.task(record.game, settings, console);
              task.only_moves_suffice = options.screen;
              return analyse_game(task, settings.analysis, *batch.evaluator());
            },
            [&](const InputGame& record, const GameAnalysis& analysis) {
              for (std::size_t ply = 0; ply < analysis.plies(); ++ply) {
                if (!analysis.verdicts[ply].only_move) continue;
                const Rating rating = settings.rating.rating_of(record.game, analysis.mover(ply));
                assumed.check(rating, console);
                output.write(record.origin.index,
                             label_line(record.origin.index, record.game, analysis, ply, rating.on_lichess()));
              }
              console.hide_progress();
              output.flush();
            });
  output.commit(console);
}

}  // namespace

Command label_command() {
  const auto options = std::make_shared<LabelOptions>();
  Command command{"label", "Write the positions with only one good move as CSV"};
  command
      .add(switch_flag("--screen", "Faster: search no deeper for the sake of other moves' judgements", options->screen))
      .add(options->job.flags());
  options->job.selection.shard.attach_to(command);
  command.run = [options](Console& console) { label(*options, console); };
  return command;
}

}  // namespace blindspot
