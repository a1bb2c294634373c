#pragma once

#include "core/human/policy.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"

namespace blindspot::puzzles {

struct PuzzleModels {
  human::Policy policy;
  RatingModel rating;
  ThemeModel themes;
};

}  // namespace blindspot::puzzles
