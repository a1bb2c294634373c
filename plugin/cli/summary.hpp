#pragma once

#include <string>

#include "core/annotation/review.hpp"

namespace blindspot {

/// A few lines for the terminal: the players, their accuracy and mistakes, and the game's key moments.
std::string game_summary(std::size_t index, const Game& game, const Review& review);

}  // namespace blindspot
