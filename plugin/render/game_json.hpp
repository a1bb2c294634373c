#pragma once

#include <cstddef>
#include <string>

#include "core/chess/game.hpp"
#include "core/review/review.hpp"

namespace blindspot::render {

/// A game as the report's script reads it: `Game` in data.d.ts.
std::string report_game_json(std::size_t index, const Game& game, const review::Review& review);

}  // namespace blindspot::render
