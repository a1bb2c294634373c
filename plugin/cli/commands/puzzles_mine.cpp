#include <fmt/core.h>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/puzzle.hpp"
#include "core/puzzles/mining.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/shards/shard_output.hpp"
#include "plugin/cli/theme_flag.hpp"
#include "plugin/render/puzzle_text.hpp"

namespace blindspot::cli {
namespace {

struct MineOptions {
  GameJob job;
  FormatChoice format{{"csv", "pgn"}};
  std::vector<std::string> excluded;
  puzzles::MiningOptions mining;
  bool explained = false;
};

Flag kinds_flag(std::set<puzzles::PuzzleKind>& kinds) {
  const auto add = [&kinds](const std::string& text) {
    for (const std::string_view word : split(text, ',')) {
      const std::size_t kind = index_among(puzzles::kPuzzleKindNames, trim(word));
      if (kind == puzzles::kPuzzleKindNames.size())
        throw UsageError(in_quotes(word) + " is none of " + join(puzzles::kPuzzleKindNames, ", "));
      kinds.insert(static_cast<puzzles::PuzzleKind>(kind));
    }
  };
  return {"--kinds", Flag::Takes::OneEachTime, "LIST",
          "Only these: chance, defence, punishment (of the player's own blunders)", add};
}

void mine(const MineOptions& options, Console& console) {
  const GameJob& job = options.job;
  puzzles::MiningOptions mining = options.mining;
  if (mining.lowest_rating > mining.highest_rating) throw UsageError("--min-rating is above --max-rating");
  check_themes_are_known(mining.themes);
  api::Analyst analyst = job.analyst({puzzles::RatingModel::kKind, puzzles::ThemeModel::kKind}, console);
  std::vector<std::string> inputs = job.files;
  inputs.insert(inputs.end(), options.excluded.begin(), options.excluded.end());
  RecordOutput output(job.output, inputs, job.selection.shard);
  api::GameInput input = job.open(console);
  for (api::PositionInput known(options.excluded, console.job()); const auto next = known.next();)
    mining.excluded.insert(position_id(next->record.puzzle.position()));
  const bool as_csv = options.format.for_output(job.output) == "csv";
  if (as_csv) output.heading(render::puzzle_csv_header(options.explained));
  const auto write = [&](const api::InputGame& record, const puzzles::GamePuzzle& found) {
    output.write(record.origin.index,
                 as_csv ? render::puzzle_csv(record, found, options.explained) : render::puzzle_chapter(record, found),
                 position_id(found.puzzle.position()));
    console.hide_progress();
    output.flush();
  };
  const auto [candidates, kept, dropped] = analyst.mine(input, mining, write, console.job());
  console.note(fmt::format("candidates: {}; puzzles: {}; dropped: {}", candidates, kept, candidates - kept));
  for (const auto& [cause, count] : dropped) console.show(fmt::format("{:>8}  {}\n", count, cause));
  output.commit(console);
}

}  // namespace

Command puzzles_mine_command() {
  const auto options = std::make_shared<MineOptions>();
  Command command{"mine", "Find puzzles in games, rated and tagged"};
  command.add(options->job.flags())
      .add(options->format.flag())
      .add(number_flag("--verify-depth", "The depth at which each of the solver's moves must be unique (18)", 1, 200,
                       options->mining.verify_depth))
      .add(number_flag("--lead", "Win% points by which each must lead; fewer give more puzzles (39)", 5, 100,
                       options->mining.least_lead))
      .add(kinds_flag(options->mining.kinds))
      .add(switch_flag("--explain", "Add the columns Kind and Explanation to CSV", options->explained))
      .add(switch_flag("--missed", "Leave out the chances that the player took", options->mining.missed_only))
      .add(number_flag("--min-rating", "The lowest predicted rating of a puzzle", 0, 4000,
                       options->mining.lowest_rating))
      .add(number_flag("--max-rating", "The highest", 0, 4000, options->mining.highest_rating))
      .add(themes_flag("Only puzzles with one of these themes", options->mining.themes))
      .add(repeated_flag("--exclude", "FILE", "Puzzles that you already have; repeat it for more files",
                         options->excluded))
      .add(model_flag(options->job.models));
  options->job.selection.shard.attach_to(command);
  command.run = [options](Console& console) { mine(*options, console); };
  return command;
}

}  // namespace blindspot::cli
