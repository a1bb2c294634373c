#include "core/puzzles/mining.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/puzzle_models.hpp"

namespace blindspot::puzzles {
namespace {

constexpr analysis::Score kWinning = analysis::Score::centipawns(200);

/// Win% points that the opponent's move must have given away. Without that, the "puzzle" is a recapture or a
/// mopping-up.
constexpr double kLeastGift = 15;

}  // namespace

std::vector<std::size_t> puzzle_candidates(const analysis::GameAnalysis& analysis, ByColor<bool> judged) {
  std::vector<std::size_t> plies;
  for (std::size_t ply = 1; ply < analysis.plies(); ++ply) {
    const Color solver = analysis.mover(ply);
    const analysis::Score score = analysis.scores[ply].seen_by(solver);
    const bool is_gift = analysis::drop(score, analysis.scores[ply - 1].seen_by(solver)) >= kLeastGift;
    if (judged[solver] && is_gift && score >= kWinning && !analysis.played(ply - 1).is_null() &&
        (analysis.labels[ply].only_move || score == analysis::Score::mate_in(1)))
      plies.push_back(ply);
  }
  return plies;
}

Expected<MinedPuzzle> verify_candidate(const analysis::GameAnalysis& analysis, std::size_t ply, double least_lead,
                                       const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  const Problem not_unique{"another first move is nearly as good"};
  if (!options.exact && lead_of_best(analysis.searches[ply].deepest()) < least_lead * 2 / 3) return not_unique;
  Puzzle puzzle{analysis.history.first(ply).last(1)};
  FoundLine found = follow_unique_line(puzzle, least_lead, options, evaluator);
  if (found.moves.empty()) return not_unique;
  puzzle.solution = std::move(found.moves);
  const bool mates = is_checkmate(puzzle.after(puzzle.solution.size()).current());
  const analysis::Score last = found.searches[puzzle.solver_moves() - 1].deepest().best().score;
  if (!mates && last.mates()) return Problem{"the way to mate is not unique"};
  if (!mates && last < kWinning) return Problem{"the line does not win"};
  if (!mates && puzzle.solution.size() == 1) {
    if (puzzle.solution[0] == analysis.played(ply)) return Problem{"a single move, which the player found"};
    if (!puzzle.position().victim(puzzle.solution[0])) return Problem{"a single move, whose point does not show"};
  }
  return MinedPuzzle{std::move(puzzle), std::move(found.searches)};
}

std::vector<Expected<GamePuzzle>> mine_game(const analysis::GameAnalysis& analysis, ByColor<bool> judged,
                                            const MiningOptions& options, analysis::AnalysisOptions searches,
                                            const PuzzleModels& models, analysis::Evaluator& evaluator) {
  searches.limits.depth = options.verify_depth;
  const auto puzzle_at = [&](std::size_t ply) -> Expected<GamePuzzle> {
    if (options.excluded.contains(position_id(analysis.positions[ply]))) return Problem{"in the excluded set"};
    if (options.missed_only && !analysis.labels[ply].missed && !analysis.labels[ply].missed_mate)
      return Problem{"the player found it"};
    auto mined = verify_candidate(analysis, ply, options.least_lead, searches, evaluator);
    if (!mined) return mined.failure();
    const PuzzleInputs inputs(models.policy, mined->puzzle);
    GamePuzzle found{ply, mined->puzzle, models.rating.rate(inputs, mined->searches), models.themes.themes(inputs)};
    if (found.rating.rounded() < options.lowest_rating || found.rating.rounded() > options.highest_rating)
      return Problem{"outside the range of ratings"};
    const auto has = [&](const std::string& theme) { return found.themes.contains(theme); };
    if (!options.themes.empty() && std::none_of(options.themes.begin(), options.themes.end(), has))
      return Problem{"none of the themes"};
    return found;
  };
  std::vector<Expected<GamePuzzle>> results;
  for (const std::size_t ply : puzzle_candidates(analysis, judged)) results.push_back(puzzle_at(ply));
  return results;
}

}  // namespace blindspot::puzzles
