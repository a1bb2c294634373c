#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/chess/game.hpp"
#include "core/human/outcome_model.hpp"
#include "core/review/position_review.hpp"
#include "core/review/review.hpp"

// The JSON Lines of each command. Scripts depend on these keys.
namespace blindspot::render {

std::string converted_json(std::size_t index, const Game& game);
std::string position_line(const review::PositionReview& review);
std::string annotated_json(std::size_t index, const Game& game, const review::GameReview& review);
std::string outcome_json(std::size_t index, std::span<const human::OutcomeChances> after_each_ply);

}  // namespace blindspot::render
