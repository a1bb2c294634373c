#pragma once

#include <cstddef>
#include <span>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/review/move_review.hpp"
#include "core/review/position_review.hpp"
#include "core/review/review.hpp"
#include "plugin/render/json.hpp"

// The one JSON form of a review: for JSON Lines, for a tried move and within the report. Scripts depend on these keys.
namespace blindspot::render {

Json score_json(analysis::WhiteScore score);
Json lines_json(std::span<const analysis::Line> lines, Color mover, Variant variant);
Json moves_json(std::span<const Move> moves, Variant variant);
/// Each move as `san` and `uci`, for a page that knows no rules: castling is the king taking its rook.
Json steps_json(Position position, std::span<const Move> moves);
Json tags_json(const Game& game);

Json move_json(const review::MoveReview& move);
Json position_json(const review::PositionReview& review);
Json review_json(std::size_t index, const Game& game, const review::GameReview& review);

}  // namespace blindspot::render
