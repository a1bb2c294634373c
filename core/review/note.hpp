#pragma once

#include <optional>
#include <string>

#include "core/review/move_review.hpp"
#include "core/review/position_review.hpp"

// What is said of moves and positions. The sentences are in core/explain/catalogue.

namespace blindspot::review {

/// Empty for most moves.
std::string note_on(const MoveReview& move);

/// The best move, its idea, who finds it, and the trap if there is one.
std::string note_on(const PositionReview& position);

/// For a lesson. The question does not give the answer away.
std::string question_on(const MoveReview& move);
std::string answer_to(const MoveReview& move, const explain::ExplainedLine& best);

/// "23... Kf2??"
std::string move_title(const Position& position, Move move, std::optional<Glyph> glyph);
inline std::string move_title(const MoveReview& move) { return move_title(move.position, move.played, move.glyph); }

/// "4 minutes"
std::string duration_in_words(double seconds);

/// Empty unless the clock helps to account for a mistake.
std::string time_sentence(const MoveTime& time);

}  // namespace blindspot::review
