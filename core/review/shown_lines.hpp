#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/move.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::review {

/// A line that is worth playing through. It starts in place of the move played.
struct ShownLine {
  enum class Kind : std::uint8_t { Best, Trap, Refutation };

  Kind kind;
  std::vector<Move> moves;  ///< a refutation starts with the move played
};

std::string_view name(ShownLine::Kind kind);

std::vector<ShownLine> shown_lines(const MoveReview& move);

/// The move that is explained, and its refutation.
std::vector<Move> refuted_line(const explain::Explanation& why);

/// What to draw on the board after an error, as in `[%cal Gd1d8,Rb5c7]` and `[%csl Ra8]`. Either may be empty.
struct Drawing {
  std::string arrows;   ///< green for the better move, red for the reply that punishes
  std::string squares;  ///< red for the men that it is aimed at
};

Drawing drawing_of(const explain::Explanation& why);

}  // namespace blindspot::review
