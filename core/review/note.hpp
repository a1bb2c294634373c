#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/move.hpp"
#include "core/review/move_review.hpp"
#include "core/review/review.hpp"

// What is said of a move, in words and lines.
namespace blindspot::review {

/// A line that is worth playing through. It starts in place of the move played.
struct ShownLine {
  enum class Kind : std::uint8_t { Best, Trap, Refutation };
  Kind kind;
  std::vector<Move> moves;  ///< a refutation starts with the move played
};

std::string_view name(ShownLine::Kind kind);
std::vector<ShownLine> shown_lines(const MoveReview& move);

/// Empty for most moves.
std::string note_on(const MoveReview& move);

/// "Accuracy: White 84%, Black 71%."; empty if nobody's is known.
std::string accuracy_sentence(const GameReview& review);

}  // namespace blindspot::review
