#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/puzzle.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::puzzles {

/// The positions of an analysed game, counted from 0, in which the opponent's last move has handed a judged player one
/// winning move, or a mate in one.
std::vector<std::size_t> puzzle_candidates(const analysis::GameAnalysis& analysis, ByColor<bool> judged);

/// A few points more than a puzzle needs, so that it stays unique when someone searches deeper.
inline constexpr double kSafeLead = kUniqueLead + 4;

struct MinedPuzzle {
  Puzzle puzzle;
  std::vector<analysis::Search> searches;  ///< at least one for each of the solver's moves
};

/// Searches a candidate anew, as a solver would meet it: without the game before the opponent's move. A failure's cause
/// is one of a few fixed phrases, so that they can be counted.
Expected<MinedPuzzle> verify_candidate(const analysis::GameAnalysis& analysis, std::size_t ply, double least_lead,
                                       const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

struct MiningOptions {
  int verify_depth = 18;
  double least_lead = kSafeLead;  ///< Win% points
  bool missed_only = false;
  int lowest_rating = 0;
  int highest_rating = 4000;
  tactics::Themes themes;          ///< a puzzle must have one of them; empty for any
  std::set<std::string> excluded;  ///< by `position_id`
};

struct GamePuzzle {
  std::size_t ply;
  Puzzle puzzle;
  PuzzleRating rating;
  tactics::Themes themes;
};

/// Each candidate of a game, verified, rated and tagged, or the fixed phrase for why it was dropped.
std::vector<Expected<GamePuzzle>> mine_game(const analysis::GameAnalysis& analysis, ByColor<bool> judged,
                                            const MiningOptions& options, analysis::AnalysisOptions searches,
                                            const PuzzleModels& models, analysis::Evaluator& evaluator);

}  // namespace blindspot::puzzles
