#pragma once

#include <cstddef>

#include "core/puzzles/rated_puzzle.hpp"
#include "core/review/choices.hpp"
#include "plugin/render/json.hpp"

// Positions to be shown on a board.
namespace blindspot::render {

Json choices_json(const review::Choices& choices);
Json rated_puzzle_json(std::size_t index, const puzzles::RatedPuzzle& rated);

}  // namespace blindspot::render
