#pragma once

#include <string>

#include "core/chess/game.hpp"

namespace blindspot::formats {

/// The standard's export format in English SAN, ending in a blank line. The tags are completed and made to agree with
/// the game. A comment that is too long for a line starts one of its own and is wrapped between words, so writing what
/// was read from this gives the same text again.
std::string to_pgn(const Game& game);

}  // namespace blindspot::formats
