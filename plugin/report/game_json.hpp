#pragma once

#include <string>

#include "core/annotation/review.hpp"

namespace blindspot {

/// A game as the report's script reads it: `Game` in data.d.ts.
std::string report_game_json(std::size_t index, const Game& game, const Review& review);

}  // namespace blindspot
