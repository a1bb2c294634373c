#include <algorithm>

#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/text.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/position_input.hpp"
#include "plugin/cli/shard_output.hpp"
#include "plugin/models.hpp"

namespace blindspot {
namespace {

/// The input's columns and then ours. Those of an earlier result are filled anew.
class RatedTable {
 public:
  RatedTable(const PositionReader& reader, Console& console) : columns_(reader.columns()) {
    if (reader.format() != PositionReader::Format::Puzzles) solution_ = place_of("Solution");
    for (const char* name : {"PredictedRating", "RatingLow", "RatingHigh", "Difficulty", "EngineDepth",
                             "EngineDifficulty", "PredictedThemes", "Status", "Alternative", "AlternativePly"}) {
      if (reader.has_column(name) && !reader.has_column("PredictedRating")) {
        console.note("the input's own column " + std::string(name) + " is kept as Input" + name);
        columns_[place_of(name)] = std::string("Input") + name;
      }
      places_.push_back(place_of(name));
    }
  }

  std::string header() const { return csv_line(columns_); }
  std::string line(const PositionRecord& record, std::span<const std::string> ours) const {
    std::vector<std::string> cells;
    cells.reserve(columns_.size());
    for (const Tag& cell : record.cells) cells.push_back(cell.value);
    cells.resize(columns_.size());
    if (solution_) cells[*solution_] = to_uci(record.puzzle.solution, record.puzzle.setting.variant());
    for (std::size_t at = 0; at < ours.size(); ++at) cells[places_[at]] = ours[at];
    return csv_line(cells);
  }

 private:
  std::size_t place_of(const char* name) {
    const std::size_t place = std::find_if(columns_.begin(), columns_.end(),
                                           [&](const std::string& column) { return same_column(column, name); }) -
                              columns_.begin();
    if (place == columns_.size()) columns_.emplace_back(name);
    return place;
  }

  std::vector<std::string> columns_;
  std::optional<std::size_t> solution_;
  std::vector<std::size_t> places_;
};

std::string difficulty_text(bool difficult) { return difficult ? "difficult" : "easy"; }

std::vector<std::string> rated_cells(const Puzzle& puzzle, const PuzzleModels& models,
                                     const std::optional<DifficultyModel>& classifier,
                                     const std::optional<EngineCheck>& check) {
  const PuzzleInputs inputs(models.policy, puzzle);
  const PuzzleRating rating =
      models.rating.rate(inputs, check ? SolutionSearches(check->searches) : SolutionSearches());
  const bool has_alternative = check && check->status != PuzzleStatus::Sound;
  return {
      std::to_string(rating.rounded()),
      std::to_string(rating.low()),
      std::to_string(rating.high()),
      difficulty_text(classifier ? classifier->chance_of_difficult(inputs) > 0.5 : rating.rounded() > kDifficultAbove),
      check && check->depth ? std::to_string(*check->depth) : "",
      check ? difficulty_text(check->is_difficult()) : "",
      join(models.themes.themes(inputs), " "),
      std::string(check ? name(check->status) : ""),
      has_alternative ? to_uci(check->alternative, puzzle.setting.variant()) : "",
      has_alternative ? std::to_string(2 * check->alternative_step + 1) : ""};
}

void rate(const ModelJob& job, std::optional<int> verify_depth, Console& console) {
  if (job.files.size() > 1) throw UsageError("give one file: its columns are kept");
  if (job.output.ends_with(".pgn") || job.output.ends_with(".epd"))
    console.note("the result is CSV, whatever the ending of " + job.output);
  const Settings settings = load_settings(job.sources);
  RecordOutput output(job.output, job.files, job.shard);
  PositionInput input(job.files, console, job.shard);
  const ModelShelf shelf(job.models);
  shelf.expect_only({RatingModel::kKind, ThemeModel::kKind, DifficultyModel::kKind});
  const PuzzleModels models = shelf.puzzles();
  const auto classifier = shelf.load_if_given<DifficultyModel>();
  Batch batch(settings.pool, console, !job.no_engine);
  const RatedTable table(input.reader(), console);
  console.begin_progress("puzzles", input.count());
  output.heading(table.header());
  batch.run(
      [&] {
        auto next = input.next_puzzle(!job.no_engine);
        for (; next && !has_legal_move(next->record.puzzle.position()); next = input.next_puzzle(!job.no_engine))
          input.refuse(next->origin, "it has no solution: the game is over");
        return next;
      },
      [&](InputPosition& next) {
        Puzzle& puzzle = next.record.puzzle;
        puzzle = puzzle.on_its_own();
        Evaluator* engine = batch.evaluator();
        if (engine != nullptr && (puzzle.solution.empty() || next.record.solution_is_partial)) {
          if (!puzzle.solution.empty()) puzzle.solution = {puzzle.solution[0]};
          puzzle.solution = solve(puzzle, settings.analysis, *engine);
          const auto stated = next.record.stated_mate;
          if (stated &&
              (puzzle.solver_moves() > *stated || !is_checkmate(puzzle.after(puzzle.solution.size()).current())))
            throw EngineError(
                "the engine does not find the mate that dm states; give a greater --depth, or the solution as pv");
        }
        return rated_cells(puzzle, models, classifier,
                           engine != nullptr
                               ? std::optional(check_solution(puzzle, settings.analysis, *engine, verify_depth))
                               : std::nullopt);
      },
      [&](const InputPosition& next, const std::vector<std::string>& cells) {
        output.write(next.origin.index, table.line(next.record, cells));
        console.advance(1);
      });
  output.commit(console);
}

}  // namespace

Command puzzles_rate_command() {
  const auto job = std::make_shared<ModelJob>();
  Command command{"rate", "Give puzzles a rating, a difficulty and themes, and check their solutions"};
  command.add(no_engine_flag(job->no_engine)).add(job->flags("puzzles", "One file of Lichess CSV, PGN, EPD or FENs"));
  const auto verify_depth = std::make_shared<std::optional<int>>();
  command.add(number_flag("--verify-depth", "The depth at which a doubt about a solution is confirmed (--depth + 4)", 1,
                          200, *verify_depth));
  job->shard.attach_to(command);
  command.run = [job, verify_depth](Console& console) { rate(*job, *verify_depth, console); };
  return command;
}

}  // namespace blindspot
