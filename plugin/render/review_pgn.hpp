#pragma once

#include <string>

#include "core/chess/game.hpp"
#include "core/review/own_notes.hpp"
#include "core/review/review.hpp"

namespace blindspot::render {

/// The game with our notes. It must hold none yet.
std::string annotated_pgn(Game game, const review::GameReview& review,
                          review::UsersNotes users = review::UsersNotes::InSource);

/// A chapter for each key moment; empty if there is none.
std::string lesson_pgn(const Game& game, const review::GameReview& review);

}  // namespace blindspot::render
