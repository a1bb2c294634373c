#pragma once

#include "core/expected.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot {

/// Plays a record through, variations too. The language of its piece letters is chosen for the game as a whole.
Expected<Game, Refusal> parse_game(const PgnRecord& record);

}  // namespace blindspot
