#pragma once

#include <string_view>

#include "core/base/expected.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot::formats {

/// From a `Variant` tag, which may be empty. Others than these two are named as not supported.
Expected<Variant> parse_variant(std::string_view tag);

/// Plays a record through, variations too. The language of its piece letters is chosen for the game as a whole.
Expected<Game, Refusal> parse_game(const PgnRecord& record);

}  // namespace blindspot::formats
