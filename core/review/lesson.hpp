#pragma once

#include <vector>

#include "core/chess/game.hpp"
#include "core/review/review.hpp"

namespace blindspot::review {

/// A chapter for each key moment: the position and a question, the move to find as the main line, and what went wrong
/// as a variation. Lichess reads them as interactive lessons, and ChessBase as training questions.
std::vector<Game> lesson_chapters(const Game& game, const GameReview& review);

}  // namespace blindspot::review
