#pragma once

#include <cstddef>
#include <string_view>

#include "core/puzzles/rated_puzzle.hpp"
#include "core/review/choices.hpp"
#include "plugin/api/live_analysis.hpp"
#include "plugin/render/json.hpp"

// Positions to be shown on a board.
namespace blindspot::render {

Json choices_json(const review::Choices& choices);
Json rated_puzzle_json(std::size_t index, std::string_view id, const puzzles::RatedPuzzle& rated);

Json live_lines_json(const api::LiveLines& live);

}  // namespace blindspot::render
