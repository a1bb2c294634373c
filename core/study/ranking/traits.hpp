#pragma once

#include <optional>

#include "core/chess/puzzle.hpp"
#include "core/learn/dataset.hpp"
#include "core/puzzles/puzzle_models.hpp"

namespace blindspot::study {

/// What a person might like about a position. Each feature's name is a phrase that fits behind "you like".
struct Traits {
  Traits() = default;
  Traits(const puzzles::PuzzleModels& models, const Puzzle& puzzle);

  learn::Features of_position;
  /// Those, and the solution's moves, themes and difficulty. Absent for a bare position.
  std::optional<learn::Features> with_solution;
};

}  // namespace blindspot::study
