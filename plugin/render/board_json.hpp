#pragma once

#include <cstddef>

#include "core/chess/history.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/personal_policy.hpp"
#include "core/human/rating_scale.hpp"
#include "core/puzzles/rated_puzzle.hpp"
#include "core/review/position_review.hpp"
#include "plugin/render/json.hpp"

// What the app's page needs for a position. It knows no rules, so castling is always the king taking its rook.
namespace blindspot::render {

/// The legal moves, likeliest first for the mover, and their chances in the crowd at several ratings, which are named
/// on the scale of `scale`.
Json board_json(const History& history, human::HumanModels models, const human::Person& mover,
                const human::Rating& scale);

/// `position_json`, and the lines that the page plays through.
Json live_position_json(const review::PositionReview& review);

Json rated_puzzle_json(std::size_t index, const puzzles::RatedPuzzle& rated);

}  // namespace blindspot::render
