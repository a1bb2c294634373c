#include "core/puzzles/rated_puzzle.hpp"

#include <optional>
#include <utility>

#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/puzzle.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/rating_model.hpp"

namespace blindspot::puzzles {

Expected<RatedPuzzle> PuzzleRater::rate(const PuzzleQuery& query, analysis::Evaluator* evaluator) const {
  Puzzle puzzle = query.puzzle.on_its_own();
  if (!has_legal_move(puzzle.position())) return Problem{"it has no solution: the game is over"};
  if (evaluator != nullptr && (puzzle.solution.empty() || query.solution_is_partial)) {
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
  return RatedPuzzle{puzzle, rating, is_difficult, models.themes.themes(inputs), std::move(check)};
}

}  // namespace blindspot::puzzles
