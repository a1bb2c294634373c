#pragma once

#include <string>

#include "core/formats/game.hpp"

namespace blindspot {

/// Standard PGN in English SAN, ending in a blank line. Comments are written as they are, never wrapped.
std::string to_pgn(const Game& game);

}  // namespace blindspot
