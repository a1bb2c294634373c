#pragma once

#include <cstddef>
#include <string>

#include "core/chess/game.hpp"
#include "core/review/review.hpp"

namespace blindspot::render {

/// A few lines for the terminal: the players, their accuracy and mistakes, and the game's key moments.
std::string game_summary(std::size_t index, const Game& game, const review::GameReview& review);

}  // namespace blindspot::render
