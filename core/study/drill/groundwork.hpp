#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/plan/player_error.hpp"

namespace blindspot::study {

/// The costly parts of a drill. Each depends on one puzzle alone, so whoever keeps them pays only for new games. They
/// hold for one engine, and one set of models and options.
struct Groundwork {
  using Alternatives = std::vector<std::vector<Move>>;

  std::map<std::string, Alternatives> alternatives;
  std::map<std::string, std::vector<float>> traits;

  /// Gives each card its alternatives, and searches for those that are not here. `errors` are those that the cards
  /// were made from.
  void give_alternatives(std::span<Card> cards, std::span<const PlayerError> errors,
                         const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);
  /// The values of the puzzle's `Traits`, with its solution.
  const std::vector<float>& traits_of(const Puzzle& puzzle, const puzzles::PuzzleModels& models);

  void add(Groundwork other);
};

}  // namespace blindspot::study
