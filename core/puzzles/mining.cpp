#include "core/puzzles/mining.hpp"

#include "core/chess/legal_moves.hpp"

namespace blindspot {
namespace {

constexpr Score kWinning = Score::centipawns(200);

/// Win% points that the opponent's move must have given away. Without that, the "puzzle" is a recapture or a
/// mopping-up.
constexpr double kLeastGift = 15;

}  // namespace

std::vector<std::size_t> puzzle_candidates(const GameAnalysis& analysis, ByColor<bool> judged) {
  std::vector<std::size_t> plies;
  for (std::size_t ply = 1; ply < analysis.plies(); ++ply) {
    const Color solver = analysis.mover(ply);
    const Score score = analysis.scores[ply].seen_by(solver);
    const bool is_gift = drop(score, analysis.scores[ply - 1].seen_by(solver)) >= kLeastGift;
    if (judged[solver] && is_gift && score >= kWinning && !analysis.played(ply - 1).is_null() &&
        (analysis.verdicts[ply].only_move || score == Score::mate_in(1)))
      plies.push_back(ply);
  }
  return plies;
}

Expected<MinedPuzzle> verify_candidate(const GameAnalysis& analysis, std::size_t ply, double least_lead,
                                       const AnalysisOptions& options, Evaluator& evaluator) {
  const Problem not_unique{"another first move is nearly as good"};
  if (!options.exact && lead_of_best(analysis.searches[ply].deepest()) < least_lead * 2 / 3) return not_unique;
  Puzzle puzzle{analysis.history.first(ply).last(1)};
  FoundLine found = follow_unique_line(puzzle, least_lead, options, evaluator);
  if (found.moves.empty()) return not_unique;
  puzzle.solution = std::move(found.moves);
  const bool mates = is_checkmate(puzzle.after(puzzle.solution.size()).current());
  const Score last = found.searches[puzzle.solver_moves() - 1].deepest().best().score;
  if (!mates && last.mates()) return Problem{"the way to mate is not unique"};
  if (!mates && last < kWinning) return Problem{"the line does not win"};
  if (!mates && puzzle.solution.size() == 1) {
    if (puzzle.solution[0] == analysis.played(ply)) return Problem{"a single move, which the player found"};
    if (!puzzle.position().victim(puzzle.solution[0])) return Problem{"a single move, whose point does not show"};
  }
  return MinedPuzzle{std::move(puzzle), std::move(found.searches)};
}

}  // namespace blindspot
