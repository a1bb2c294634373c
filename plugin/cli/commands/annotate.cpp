#include <fmt/core.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "core/base/error.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/review/lesson.hpp"
#include "core/review/own_notes.hpp"
#include "core/review/review.hpp"
#include "core/study/profile/player_record.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/earlier_notes.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/shards/shard_output.hpp"
#include "plugin/render/json_lines.hpp"
#include "plugin/render/plan_text.hpp"
#include "plugin/render/report.hpp"
#include "plugin/render/review_pgn.hpp"
#include "plugin/render/summary.hpp"

namespace blindspot::cli {
namespace {

struct AnnotateOptions {
  GameJob job;
  FormatChoice format{{"pgn", "jsonl"}};
  std::string report;
  bool strip = false;
  bool summary = false;
  bool lesson = false;
  bool both_sides = false;
};

void strip(const AnnotateOptions& options, Console& console) {
  if (options.format.for_output(options.job.output) != "pgn" || !options.report.empty())
    throw UsageError("--strip writes PGN only");
  RecordOutput output(options.job.output, options.job.files, options.job.selection.shard);
  api::GameInput input = options.job.open(console);
  input.accept_any_length();
  while (auto record = input.next()) {
    review::strip_notes(record->game);
    output.write(record->origin.index, formats::to_pgn(record->game));
  }
  output.commit(console);
}

void annotate(const AnnotateOptions& options, Console& console) {
  const GameJob& job = options.job;
  if (job.selection.shard.is_given && !options.report.empty())
    throw UsageError("a report needs all the games, so it does not go with --shard");
  api::Analyst analyst = job.analyst(api::ModelSet::profile_kinds(), console);
  RecordOutput output(job.output, job.files, job.selection.shard);
  std::optional<api::Output> page;
  if (!options.report.empty()) page.emplace(options.report, job.files).must_differ_from(output.file());
  api::GameInput input = job.open(console);
  const bool as_pgn = options.format.for_output(job.output) == "pgn";
  if (options.lesson && !as_pgn) throw UsageError("--lesson writes PGN only");
  render::Report report(job.selection.players.empty() ? "" : job.selection.players[0]);
  const bool is_rewritten = as_pgn && !options.lesson && !job.selection.shard.is_given && output.file().is_file();
  EarlierNotes earlier = is_rewritten ? EarlierNotes(job.output) : EarlierNotes();
  std::size_t last_index = 0;
  std::size_t chapters = 0;
  const auto write = [&](api::InputGame& record, const review::GameReview& review) {
    const auto users = earlier.carry_into(record.game) ? review::UsersNotes::OnlyHere : review::UsersNotes::InSource;
    if (page) report.add(record.origin.index, record.game, review);
    console.hide_progress();
    last_index = record.origin.index;
    if (options.lesson) chapters += review::lesson_chapters(record.game, review).size();
    output.write(record.origin.index, options.lesson ? render::lesson_pgn(record.game, review)
                                      : as_pgn       ? render::annotated_pgn(record.game, review, users)
                                               : render::annotated_json(record.origin.index, record.game, review));
    output.flush();
    if (options.summary || console.is_terminal())
      console.show(render::game_summary(record.origin.index, record.game, review));
  };
  analyst.review_all(input, {}, write, console.job(), options.both_sides ? api::Sides::Both : api::Sides::Chosen);
  if (last_index > 0 && earlier.games() > 0) {
    output.write(last_index, earlier.others());
    console.note(fmt::format("games in {} with notes of yours, which are kept: {}", job.output, earlier.games()));
  }
  output.commit(console);
  constexpr std::size_t kChaptersOfStudy = 64;
  if (chapters > kChaptersOfStudy)
    console.note(
        fmt::format("the lesson has {} chapters, and a study on Lichess drops all beyond {} without a word; for "
                    "Lichess, make it from fewer games",
                    chapters, kChaptersOfStudy));
  if (!page) return;
  study::PlayerProfile profile = analyst.profile(report.record());
  if (profile.games == 0) throw Error("no game was analysed, so there is no report");
  if (job.selection.players.empty()) profile.plan = {};
  page->write(report.html(profile, analyst.drill(profile, console.job())));
  page->commit();
  if (!job.selection.players.empty()) console.show(render::plan_text(profile));
  console.note("the report is " + options.report);
}

}  // namespace

Command annotate_command() {
  const auto options = std::make_shared<AnnotateOptions>();
  Command command{"annotate", "Mark mistakes, only moves and traps, with the chance that a player misses them"};
  command.add(options->job.flags())
      .add(options->format.flag())
      .add(text_flag("--report", "FILE", "Also write an HTML report; with --player it shows their plan",
                     options->report))
      .add(switch_flag("--both-sides", "With --player, judge the opponent's moves too", options->both_sides))
      .add(model_flag(options->job.models))
      .add(switch_flag("--summary", "Show each game's summary on standard error even if that is no terminal",
                       options->summary))
      .add(switch_flag("--lesson", "Write the key moments as questions and answers, for a Lichess study or ChessBase",
                       options->lesson))
      .add(switch_flag("--strip", "Remove Blindspot's notes, and only them; no engine runs", options->strip));
  options->job.selection.shard.attach_to(command);
  command.run = [options](Console& console) { (options->strip ? strip : annotate)(*options, console); };
  return command;
}

}  // namespace blindspot::cli
