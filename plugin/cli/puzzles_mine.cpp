#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/annotation/own_notes.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/puzzles/mining.hpp"
#include "core/text.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_input.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/position_input.hpp"
#include "plugin/cli/recipe_flags.hpp"
#include "plugin/cli/shard_output.hpp"
#include "plugin/models.hpp"

namespace blindspot {
namespace {

struct MineOptions {
  GameJob job;
  FormatChoice format{{"csv", "pgn"}};
  std::vector<std::string> models;
  std::vector<std::string> excluded;
  int verify_depth = 18;
  double least_lead = kSafeLead;
  bool missed_only = false;
  int lowest = 0;
  int highest = 4000;
  Themes themes;
};

struct Find {
  std::size_t ply;
  Puzzle puzzle;
  PuzzleRating rating;
  Themes themes;
};

std::string source_of(const InputGame& record, std::size_t ply) {
  for (const char* tag : {"Link", "Site"}) {
    const std::string_view url = record.game.tag(tag);
    if (url.starts_with("http")) return fmt::format("{}#{}", url.substr(0, url.find('#')), ply);
  }
  return fmt::format("game {}#{}", record.origin.index, ply);
}

std::string to_csv(const InputGame& record, const Find& find) {
  const History& setting = find.puzzle.setting;
  return csv_line(std::vector<std::string>{
      position_id(setting.current()), to_fen(setting.start(), setting.variant()),
      to_uci(find.puzzle.after(find.puzzle.solution.size()).moves(), setting.variant()),
      std::to_string(find.rating.rounded()), fmt::format("{:.0f}", find.rating.guess.deviation), "0", "0",
      join(find.themes, " "), source_of(record, find.ply), ""});
}

std::string to_chapter(const InputGame& record, const Find& find) {
  const History& setting = find.puzzle.setting;
  const std::string id = position_id(setting.current());
  const auto kept = [&](const char* tag, const char* unknown) {
    return Tag{tag, std::string(record.game.tag(tag).empty() ? unknown : record.game.tag(tag))};
  };
  Game chapter{{{"Event", "Puzzle " + id},
                {"Site", source_of(record, find.ply)},
                kept("Date", "????.??.??"),
                kept("Round", "?"),
                kept("White", "?"),
                kept("Black", "?"),
                {"Result", "*"},
                {"SetUp", "1"},
                {"FEN", to_fen(setting.current(), setting.variant())},
                {"PuzzleId", id},
                {"PuzzleRating", std::to_string(find.rating.rounded())},
                {"PuzzleThemes", join(find.themes, " ")}},
               setting.current(),
               setting.variant()};
  if (setting.variant() == Variant::Chess960) chapter.tags.push_back({"Variant", "Chess960"});
  chapter.main_line.comments_before = {fmt::format(
      "After {}, {} to play.", to_numbered_san(setting.start(), setting.moves()), name(setting.current().turn()))};
  for (const Move move : find.puzzle.solution) chapter.main_line.moves.push_back({move});
  return to_pgn(chapter);
}

class Miner {
 public:
  Miner(const MineOptions& options, const Settings& settings, Console& console)
      : options_(options), verifying_(settings.analysis), models_(load_models(options)) {
    verifying_.limits.depth = options.verify_depth;
    if (options.excluded.empty()) return;
    PositionInput known(options.excluded, console);
    while (const auto next = known.next()) excluded_.insert(position_id(next->record.puzzle.position()));
  }

  Expected<Find> dig(const GameAnalysis& analysis, std::size_t ply, Evaluator& evaluator) const {
    if (excluded_.contains(position_id(analysis.positions[ply]))) return Problem{"in the excluded set"};
    if (options_.missed_only && !analysis.verdicts[ply].missed && !analysis.verdicts[ply].missed_mate)
      return Problem{"the player found it"};
    auto mined = verify_candidate(analysis, ply, options_.least_lead, verifying_, evaluator);
    if (!mined) return mined.failure();
    const PuzzleInputs inputs(models_.policy, mined->puzzle);
    Find find{ply, mined->puzzle, models_.rating.rate(inputs, mined->searches), models_.themes.themes(inputs)};
    if (find.rating.rounded() < options_.lowest || find.rating.rounded() > options_.highest)
      return Problem{"outside the range of ratings"};
    const auto has = [&](const std::string& theme) { return find.themes.contains(theme); };
    if (!options_.themes.empty() && std::none_of(options_.themes.begin(), options_.themes.end(), has))
      return Problem{"none of the themes"};
    return find;
  }

 private:
  static PuzzleModels load_models(const MineOptions& options) {
    const ModelShelf shelf(options.models);
    shelf.expect_only({RatingModel::kKind, ThemeModel::kKind});
    return shelf.puzzles();
  }

  const MineOptions& options_;
  AnalysisOptions verifying_;
  PuzzleModels models_;
  std::set<std::string> excluded_;
};

void mine(const MineOptions& options, Console& console) {
  if (options.lowest > options.highest) throw UsageError("--min-rating is above --max-rating");
  check_themes_are_known(options.themes);
  const Settings settings = options.job.settings();
  std::vector<std::string> inputs = options.job.files;
  inputs.insert(inputs.end(), options.excluded.begin(), options.excluded.end());
  RecordOutput output(options.job.output, inputs, options.job.selection.shard);
  GameInput input(options.job.files, console, options.job.selection);
  const Miner miner(options, settings, console);
  Batch batch(settings.pool, console);
  const bool as_csv = options.format.for_output(options.job.output) == "csv";
  std::set<std::string> written;
  std::map<std::string, std::size_t> dropped;
  std::size_t candidates = 0;
  console.begin_progress("positions", input.count_positions());
  if (as_csv)
    output.heading("PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n");
  batch.run([&] { return input.next(); },
            [&](InputGame& record) {
              strip_notes(record.game);
              const GameTask task = options.job.task(record.game, settings, console);
              const GameAnalysis analysis = analyse_game(task, settings.analysis, *batch.evaluator());
              std::vector<Expected<Find>> finds;
              for (const std::size_t ply : puzzle_candidates(analysis, task.judged))
                finds.push_back(miner.dig(analysis, ply, *batch.evaluator()));
              return finds;
            },
            [&](const InputGame& record, const std::vector<Expected<Find>>& finds) {
              candidates += finds.size();
              for (const auto& find : finds) {
                if (find && written.insert(position_id(find->puzzle.position())).second) {
                  output.write(record.origin.index, (as_csv ? to_csv : to_chapter)(record, *find),
                               position_id(find->puzzle.position()));
                } else {
                  ++dropped[find ? "a duplicate" : find.cause()];
                }
              }
              console.hide_progress();
              output.flush();
            });
  console.note(
      fmt::format("candidates: {}; puzzles: {}; dropped: {}", candidates, written.size(), candidates - written.size()));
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
                       options->verify_depth))
      .add(number_flag("--lead", "Win% points by which each must lead; fewer give more puzzles (39)", 5, 100,
                       options->least_lead))
      .add(switch_flag("--missed", "Only puzzles whose first move the player missed", options->missed_only))
      .add(number_flag("--min-rating", "The lowest predicted rating of a puzzle", 0, 4000, options->lowest))
      .add(number_flag("--max-rating", "The highest", 0, 4000, options->highest))
      .add(themes_flag("Only puzzles with one of these themes", options->themes))
      .add(repeated_flag("--exclude", "FILE", "Puzzles that you already have; repeat it for more files",
                         options->excluded))
      .add(model_flag(options->models));
  options->job.selection.shard.attach_to(command);
  command.run = [options](Console& console) { mine(*options, console); };
  return command;
}

}  // namespace blindspot
