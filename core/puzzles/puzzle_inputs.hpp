#pragma once

#include "core/analysis/search.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"
#include "core/puzzles/theme_rules.hpp"

namespace blindspot {

/// What the models see of a puzzle. It rests on the position, the opponent's last move and the solution alone.
struct PuzzleInputs {
  /// The solution must not be empty.
  PuzzleInputs(const Policy& policy, const Puzzle& subject);

  Puzzle puzzle;
  Playout play;
  Themes ruled;
  /// The thesis's move features, the rules' themes, the position, and how likely people are to play each move.
  Features features;
  /// The policy's log-probability of all the solver's moves, at a rating of 1500.
  double log_chance = 0;
};

/// One search for each of the solver's moves.
using SolutionSearches = std::span<const Search>;

/// The group "engine": how early a shallow search finds each of the solver's moves, and by what lead.
void add_engine_view(const Playout& play, SolutionSearches searches, Features& features);

}  // namespace blindspot
