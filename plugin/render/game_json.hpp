#pragma once

#include <cstddef>

#include "core/chess/game.hpp"
#include "core/review/review.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// `review_json` as the report embeds it, `ReviewedGame` in data.d.ts: without what the page does not show, and with
/// the user's own notes and the SAN that a script without chess rules cannot work out.
Json report_game_json(std::size_t index, const Game& game, const review::GameReview& review);

/// What a list of games shows, `GameRow` in data.d.ts.
Json game_row_json(std::size_t index, const Game& game, const review::GameReview& review);
/// The same, before the game is reviewed.
Json game_row_json(std::size_t index, const Game& game, ByColor<bool> judged);

}  // namespace blindspot::render
