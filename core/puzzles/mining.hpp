#pragma once

#include "core/expected.hpp"
#include "core/puzzles/engine_check.hpp"

namespace blindspot {

/// The positions of an analysed game, counted from 0, in which the opponent's last move has handed a judged player one
/// winning move, or a mate in one.
std::vector<std::size_t> puzzle_candidates(const GameAnalysis& analysis, ByColor<bool> judged);

/// A few points more than a puzzle needs, so that it stays unique when someone searches deeper.
inline constexpr double kSafeLead = kUniqueLead + 4;

struct MinedPuzzle {
  Puzzle puzzle;
  std::vector<Search> searches;  ///< at least one for each of the solver's moves
};

/// Searches a candidate anew, as a solver would meet it: without the game before the opponent's move. A failure's cause
/// is one of a few fixed phrases, so that they can be counted.
Expected<MinedPuzzle> verify_candidate(const GameAnalysis& analysis, std::size_t ply, double least_lead,
                                       const AnalysisOptions& options, Evaluator& evaluator);

}  // namespace blindspot
