#pragma once

#include <cstddef>
#include <string>

#include "core/chess/game.hpp"

namespace blindspot::render {

/// The game's last position, or every one, with `index` in its id.
std::string game_epd(std::size_t index, const Game& game, bool every_position);

}  // namespace blindspot::render
