#pragma once

#include <string>

#include "core/chess/game.hpp"

namespace blindspot::formats {

/// Standard PGN in English SAN, ending in a blank line. Comments are written as they are, never wrapped.
std::string to_pgn(const Game& game);

}  // namespace blindspot::formats
