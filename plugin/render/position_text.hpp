#pragma once

#include <string>

#include "core/review/position_review.hpp"

namespace blindspot::render {

/// For a terminal: the board, the best lines, what people play, and the verdict on a move that was tried.
std::string position_text(const review::PositionReview& review);

}  // namespace blindspot::render
