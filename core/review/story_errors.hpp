#pragma once

#include <span>

#include "core/chess/history.hpp"
#include "core/review/course.hpp"
#include "core/review/move_review.hpp"
#include "core/review/story.hpp"

namespace blindspot::review {

/// Chooses the few errors that a story tells, and its haul. The story must have its spells and its ending.
void choose_errors(Story& story, const History& game, const Course& course, std::span<const MoveReview> moves,
                   const StorySearches& searches);

}  // namespace blindspot::review
