#pragma once

#include "core/base/expected.hpp"
#include "core/chess/game.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot::formats {

/// Plays a record through, variations too. The language of its piece letters is chosen for the game as a whole.
Expected<Game, Refusal> parse_game(const PgnRecord& record);

}  // namespace blindspot::formats
