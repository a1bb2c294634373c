#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/review/review.hpp"

namespace blindspot::review {

/// What is said of one move, in words and lines.
struct Note {
  std::optional<Glyph> glyph;
  std::string text;
  std::vector<std::vector<Move>> lines;  ///< in place of the move: the better line, or the trap
  double weight = 0;                     ///< how much it belongs among a game's key moments; 0 for not at all
};

Note note_on_move(const Review& review, std::size_t ply);

/// "Accuracy: White 84%, Black 71%."; empty if nobody's is known.
std::string accuracy_sentence(const Review& review);

}  // namespace blindspot::review
