#include "core/annotation/own_notes.hpp"
#include "core/formats/pgn_writer.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/json_lines.hpp"
#include "plugin/cli/profile_text.hpp"
#include "plugin/cli/review_job.hpp"
#include "plugin/cli/shard_output.hpp"
#include "plugin/cli/summary.hpp"
#include "plugin/models.hpp"
#include "plugin/report/report.hpp"

namespace blindspot {
namespace {

struct AnnotateOptions {
  GameJob job;
  FormatChoice format{{"pgn", "jsonl"}};
  std::vector<std::string> models;
  std::string report;
  bool strip = false;
  bool summary = false;
};

void strip(const AnnotateOptions& options, Console& console) {
  if (options.format.for_output(options.job.output) != "pgn" || !options.report.empty())
    throw UsageError("--strip writes PGN only");
  RecordOutput output(options.job.output, options.job.files, options.job.selection.shard);
  GameInput input(options.job.files, console, options.job.selection);
  input.accept_any_length();
  while (auto record = input.next()) {
    strip_notes(record->game);
    output.write(record->origin.index, to_pgn(record->game));
  }
  output.commit(console);
}

void annotate(const AnnotateOptions& options, Console& console) {
  const GameJob& job = options.job;
  if (job.selection.shard.is_given && !options.report.empty())
    throw UsageError("a report needs all the games, so it does not go with --shard");
  const Settings settings = job.settings();
  RecordOutput output(job.output, job.files, job.selection.shard);
  std::optional<Output> page;
  if (!options.report.empty()) page.emplace(options.report, job.files).must_differ_from(output.file());
  GameInput input(job.files, console, job.selection);
  const HumanModels models = ModelShelf(options.models).human();
  Batch batch(settings.pool, console);
  const bool as_pgn = options.format.for_output(job.output) == "pgn";
  Report report(job.selection.players.empty() ? "" : job.selection.players[0]);
  review_games(job, input, models, batch, console, [&](InputGame& record, const Review& review) {
    if (page) report.add(record.origin.index, record.game, review);
    if (as_pgn) add_notes(record.game, review);
    console.hide_progress();
    output.write(record.origin.index,
                 as_pgn ? to_pgn(record.game) : annotated_json(record.origin.index, record.game, review));
    output.flush();
    if (options.summary || console.is_terminal()) console.show(game_summary(record.origin.index, record.game, review));
  });
  output.commit(console);
  if (!page) return;
  const PlayerProfile profile = report.profile();
  if (profile.games == 0) throw Error("no game was analysed, so there is no report");
  page->write(report.html(profile, ModelShelf().puzzles()));
  page->commit();
  if (!job.selection.players.empty()) console.show(profile_headlines(profile));
  console.note("the report is " + options.report);
}

}  // namespace

Command annotate_command() {
  const auto options = std::make_shared<AnnotateOptions>();
  Command command{"annotate", "Mark mistakes, only moves and traps, with the chance that a player misses them"};
  command.add(options->job.flags())
      .add(options->format.flag())
      .add(text_flag("--report", "FILE", "Also write an HTML report; with --player it shows their blind spots",
                     options->report))
      .add(model_flag(options->models))
      .add(switch_flag("--summary", "Show each game's summary on standard error even if that is no terminal",
                       options->summary))
      .add(switch_flag("--strip", "Remove Blindspot's notes, and only them; no engine runs", options->strip));
  options->job.selection.shard.attach_to(command);
  command.run = [options](Console& console) { (options->strip ? strip : annotate)(*options, console); };
  return command;
}

}  // namespace blindspot
