#pragma once

#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"

namespace blindspot {

struct PuzzleModels {
  Policy policy;
  RatingModel rating;
  ThemeModel themes;
};

/// What a person might like about a position. Each feature's name is a phrase that fits behind "you like".
struct Traits {
  Traits() = default;
  Traits(const PuzzleModels& models, const Puzzle& puzzle);

  Features of_position;
  /// Those, and the solution's moves, themes and difficulty. Absent for a bare position.
  std::optional<Features> with_solution;
};

}  // namespace blindspot
