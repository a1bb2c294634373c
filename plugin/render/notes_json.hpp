#pragma once

#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// What the user's PGN holds at a move: `comment`, `drawings`, `hides_note`, `signs` and `alternatives`, each only if
/// there is any. `position` is the one before the move.
Json notes_json(const GameMove& node, const Position& position, Variant variant);

Json variation_json(const Variation& variation, Position position, Variant variant);
/// The way back. Throws UsageError if a move is not legal, or a sign is unknown.
Variation parse_variation(const Json& json, Position position);

}  // namespace blindspot::render
