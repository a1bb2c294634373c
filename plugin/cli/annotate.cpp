#include "core/annotation/own_notes.hpp"
#include "core/formats/pgn_writer.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/json_lines.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/summary.hpp"
#include "plugin/models.hpp"

namespace blindspot {
namespace {

struct AnnotateOptions {
  GameJob job;
  FormatChoice format{{"pgn", "jsonl"}};
  std::vector<std::string> models;
  bool strip = false;
  bool summary = false;
};

void strip(const AnnotateOptions& options, Console& console) {
  if (options.format.for_output(options.job.output) != "pgn") throw UsageError("--strip writes PGN only");
  Output output(options.job.output, options.job.files);
  GameInput input(options.job.files, console, options.job.selection);
  while (auto record = input.next()) {
    strip_notes(record->game);
    output.write(to_pgn(record->game));
  }
  output.commit();
}

void annotate(const AnnotateOptions& options, Console& console) {
  const Settings settings = options.job.settings();
  const ReviewOptions review_options{settings.analysis, settings.tempting, settings.rating};
  Output output(options.job.output, options.job.files);
  GameInput input(options.job.files, console, options.job.selection);
  const HumanModels models = ModelShelf(options.models).human();
  Batch batch(settings.pool, console);
  const bool as_pgn = options.format.for_output(options.job.output) == "pgn";
  AssumedRatingNote assumed;
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return input.next(); },
            [&](InputGame& record) {
              strip_notes(record.game);
              return review_game(record.game, options.job.task(record.game, settings, console), review_options, models,
                                 *batch.evaluator());
            },
            [&](InputGame& record, const Review& review) {
              for (const Color side : kColors) {
                if (review.judged[side]) assumed.check(review.ratings[side], console);
              }
              if (as_pgn) add_notes(record.game, review);
              console.hide_progress();
              output.write(as_pgn ? to_pgn(record.game) : annotated_json(record.origin.index, record.game, review));
              output.flush();
              if (options.summary || console.is_terminal())
                console.show(game_summary(record.origin.index, record.game, review));
            });
  output.commit();
}

}  // namespace

Command annotate_command() {
  const auto options = std::make_shared<AnnotateOptions>();
  Command command{"annotate", "Mark mistakes, only moves and traps, with the chance that a player misses them"};
  command.add(options->job.flags())
      .add(options->format.flag())
      .add(model_flag(options->models))
      .add(switch_flag("--summary", "Show each game's summary on standard error even if that is no terminal",
                       options->summary))
      .add(switch_flag("--strip", "Remove Blindspot's notes, and only them; no engine runs", options->strip));
  command.run = [options](Console& console) { (options->strip ? strip : annotate)(*options, console); };
  return command;
}

}  // namespace blindspot
