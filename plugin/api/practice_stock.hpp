#pragma once

#include <vector>

#include "core/study/drill/practice.hpp"

namespace blindspot::api {

/// The built-in puzzles of configs/puzzles/practice.csv.
const std::vector<study::PracticePuzzle>& practice_stock();

}  // namespace blindspot::api
