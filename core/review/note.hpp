#pragma once

#include <string>

#include "core/review/move_review.hpp"
#include "core/review/position_review.hpp"
#include "core/review/review.hpp"

// What is said of moves and games. The words for explanations are in core/explain/wording.

namespace blindspot::review {

/// Empty for most moves.
std::string note_on(const MoveReview& move);

/// The best move, its idea, who finds it, and the trap if there is one.
std::string note_on(const PositionReview& position);

/// For a lesson. The question does not give the answer away; `idea` is the best move's.
std::string question_on(const MoveReview& move);
std::string answer_to(const MoveReview& move, const explain::Idea& idea);

/// "23... Kf2??"
std::string move_title(const MoveReview& move);

/// The opening, and where the game left the book. Empty if it has no name.
std::string opening_sentence(const GameReview& review);

/// The opening, the turning point, one thing to take away, and the accuracy. Empty if there is nothing to say.
std::string story_of(const GameReview& review);

}  // namespace blindspot::review
