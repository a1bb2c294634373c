#pragma once

#include <string>

#include "core/annotation/review.hpp"
#include "core/human/outcome_model.hpp"

// The JSON Lines of each command. Scripts depend on these keys.
namespace blindspot {

std::string converted_json(std::size_t index, const Game& game);
std::string annotated_json(std::size_t index, const Game& game, const Review& review);
std::string outcome_json(std::size_t index, std::span<const OutcomeChances> after_each_ply);

}  // namespace blindspot
