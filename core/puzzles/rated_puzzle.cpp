#include "core/puzzles/rated_puzzle.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/puzzle.hpp"
#include "core/explain/played_line.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::puzzles {

namespace {

bool shows_its_point(const Puzzle& puzzle) {
  const History end = puzzle.after(puzzle.solution.size());
  const Position& last = end.current();
  const Color solver = puzzle.position().turn();
  return !has_legal_move(last) || last.insufficient_material() || end.occurrences() > 1 ||
         explain::material_lead(last, solver) - std::max(0, tactics::settled_gain(last)) >
             explain::material_lead(puzzle.position(), solver);
}

}  // namespace

tactics::Themes themes_with_engine(tactics::Themes themes, analysis::Score score) {
  // Lichess draws the line at 200, by a far deeper search. Between these two, the model's guess stands.
  constexpr analysis::Score kLevel = analysis::Score::centipawns(80);
  constexpr analysis::Score kWon = analysis::Score::centipawns(300);
  if (score <= kLevel && themes.erase("crushing") + themes.erase("advantage") > 0) themes.emplace("equality");
  if (score >= kWon && themes.erase("equality") > 0) themes.emplace("advantage");
  return themes;
}

Expected<RatedPuzzle> PuzzleRater::rate(const PuzzleQuery& query, analysis::Evaluator* evaluator) const {
  Puzzle puzzle = query.puzzle.on_its_own();
  if (!has_legal_move(puzzle.position())) return Problem{"it has no solution: the game is over"};
  const bool is_engines = evaluator != nullptr && (puzzle.solution.empty() || query.solution_is_partial);
  if (is_engines) {
    if (!puzzle.solution.empty()) puzzle.solution = {puzzle.solution[0]};
    if (query.best_moves.size() > 1) {
      const analysis::Search among = evaluator->search({puzzle.history, options.limits, query.best_moves});
      puzzle.solution = {among.deepest().best().move()};
    }
    puzzle.solution = solve(puzzle, options, *evaluator);
    const bool mates = is_checkmate(puzzle.after(puzzle.solution.size()).current());
    if (query.stated_mate && (puzzle.solver_moves() > *query.stated_mate || !mates))
      return Problem{"the engine does not find the mate that dm states; give a greater depth, or the solution as pv"};
  }
  if (puzzle.solution.empty()) return Problem{"it has no solution, and only an engine could find one"};
  std::optional<EngineCheck> check;
  if (evaluator != nullptr) check = check_solution(puzzle, options, *evaluator, verify_depth);
  const PuzzleInputs inputs(models.policy, puzzle);
  const PuzzleRating rating =
      models.rating.rate(inputs, check ? SolutionSearches(check->searches) : SolutionSearches());
  const bool is_difficult =
      classifier != nullptr ? classifier->chance_of_difficult(inputs) > 0.5 : rating.rounded() > kDifficultAbove;
  RatedPuzzle rated{
      puzzle, rating, is_difficult, models.themes.themes(inputs), check, is_engines && !shows_its_point(puzzle)};
  if (check && check->status != PuzzleStatus::Unsound) {
    // A search from the end of the line sees furthest.
    const auto& searches = check->searches;
    rated.themes = themes_with_engine(
        rated.themes, std::max(searches.front().deepest().best().score, searches.back().deepest().best().score));
  }
  if (rated.stops_short) {
    for (const char* length : {"oneMove", "short", "long", "veryLong"}) rated.themes.erase(length);
  }
  return rated;
}

}  // namespace blindspot::puzzles
