#include "plugin/render/review_pgn.hpp"

#include <string>

#include "core/formats/pgn_writer.hpp"
#include "core/review/lesson.hpp"
#include "core/review/own_notes.hpp"

namespace blindspot::render {

std::string annotated_pgn(Game game, const review::GameReview& review, review::UsersNotes users) {
  review::add_notes(game, review, users);
  return formats::to_pgn(game);
}

std::string lesson_pgn(const Game& game, const review::GameReview& review) {
  std::string text;
  for (const Game& chapter : review::lesson_chapters(game, review)) text += formats::to_pgn(chapter);
  return text;
}

}  // namespace blindspot::render
