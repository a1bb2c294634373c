#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::puzzles {

struct RatedPuzzle {
  Puzzle puzzle;  ///< with the engine's solution, if it came without a whole one
  PuzzleRating rating;
  bool is_difficult = false;
  tactics::Themes themes;
  std::optional<EngineCheck> check;  ///< absent without an engine
  /// The engine's solution ends where more than one move is good, before its mate, draw or gain is on the board.
  bool stops_short = false;
};

/// The themes, with the size of the gain corrected where the engine's score for the solver rules it out.
tactics::Themes themes_with_engine(tactics::Themes themes, analysis::Score score);

/// A puzzle as it is given.
struct PuzzleQuery {
  Puzzle puzzle;
  bool solution_is_partial = false;        ///< only its first move is to be trusted
  std::optional<std::size_t> stated_mate;  ///< in so many moves
  std::vector<Move> best_moves;            ///< for a partial solution: the first moves of which any is right
};

struct PuzzleRater {
  const PuzzleModels& models;
  const DifficultyModel* classifier;  ///< null: the difficulty follows from the rating
  analysis::AnalysisOptions options;
  std::optional<int> verify_depth;  ///< as for `check_solution`

  /// `evaluator` may be null.
  Expected<RatedPuzzle> rate(const PuzzleQuery& query, analysis::Evaluator* evaluator) const;
};

}  // namespace blindspot::puzzles
