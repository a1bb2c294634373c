#pragma once

#include <vector>

#include "core/chess/game.hpp"
#include "plugin/library/annotating.hpp"
#include "plugin/library/played_moves.hpp"
#include "plugin/library/sheets.hpp"
#include "plugin/render/json.hpp"

// The user's notes, analyses and games against Blindspot as JSON. schemas.json describes them.
namespace blindspot::server {

render::Json sheet_json(library::Id id, const library::SavedNotes& notes);
render::Json analysis_row_json(const library::Sheet& analysis);
render::Json play_json(const library::Sheet& play);
render::Json played_moves_json(const std::vector<library::PlayedMove>& moves, const History& history);

}  // namespace blindspot::server
