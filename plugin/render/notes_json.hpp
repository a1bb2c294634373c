#pragma once

#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// What the user's PGN holds at a move: `comment`, `signs` and `alternatives`, each only if there is any. `position` is
/// the one before the move.
Json notes_json(const GameMove& node, const Position& position, Variant variant);

}  // namespace blindspot::render
