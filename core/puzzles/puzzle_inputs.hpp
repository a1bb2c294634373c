#pragma once

#include <span>

#include "core/analysis/search.hpp"
#include "core/chess/puzzle.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"
#include "core/tactics/playout.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::puzzles {

/// What the models see of a puzzle. It rests on the position, the opponent's last move and the solution alone.
struct PuzzleInputs {
  /// The solution must not be empty.
  PuzzleInputs(const human::Policy& people, const Puzzle& subject);

  human::Policy policy;
  Puzzle puzzle;
  tactics::Playout play;
  tactics::Themes ruled;
  /// The thesis's move features, the rules' themes, the position, and how likely each move is at a glance.
  learn::Features features;
  /// The log-probability of all the solver's moves at a glance, at a rating of 1500.
  double log_chance = 0;
};

/// One search for each of the solver's moves.
using SolutionSearches = std::span<const analysis::Search>;

/// The group "engine": how early a shallow search finds each of the solver's moves, and by what lead.
void add_engine_view(const tactics::Playout& play, SolutionSearches searches, learn::Features& features);

}  // namespace blindspot::puzzles
