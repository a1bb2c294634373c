#pragma once

#include <string>

#include "core/review/review.hpp"

namespace blindspot::review {

/// The story, in a paragraph. Empty for a game without moves.
std::string story_in_words(const GameReview& review);

/// The accuracy, and the rating that the moves suggest.
std::string figures_in_words(const GameReview& review);

/// The story, and then those.
std::string story_with_figures(const GameReview& review);

}  // namespace blindspot::review
