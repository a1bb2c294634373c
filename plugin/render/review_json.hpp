#pragma once

#include <cstddef>
#include <span>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/review/game_row.hpp"
#include "core/review/move_review.hpp"
#include "core/review/position_review.hpp"
#include "core/review/review.hpp"
#include "plugin/render/json.hpp"

// The one JSON form of a review, for the command line, the app and the report. Scripts depend on these keys, and
// schemas.json describes them.
namespace blindspot::render {

Json score_json(analysis::WhiteScore score);
Json lines_json(std::span<const analysis::Line> lines, Color mover, Variant variant);
Json moves_json(std::span<const Move> moves, Variant variant);
/// As `san` and `uci`.
Json step_json(const Position& position, Move move, Variant variant);
Json steps_json(Position position, std::span<const Move> moves, Variant variant);
Json tags_json(const Game& game);

Json move_json(const review::MoveReview& move);
Json position_json(const review::PositionReview& review);
Json review_json(std::size_t index, const Game& game, const review::GameReview& review);
Json row_json(std::size_t index, const review::GameRow& row);

}  // namespace blindspot::render
