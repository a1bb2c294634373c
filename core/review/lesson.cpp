#include "core/review/lesson.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <vector>

#include "core/chess/game_facts.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/wording.hpp"
#include "core/review/note.hpp"
#include "core/review/shown_lines.hpp"

namespace blindspot::review {
namespace {

Game chapter_on(const Game& game, const MoveReview& move) {
  const auto player = [&](Color side) {
    return player_name(game, side).empty() ? name(side) : player_name(game, side);
  };
  const std::string title = fmt::format("{} - {}, move {}, {} to play", player(Color::White), player(Color::Black),
                                        move.position.move_number(), name(move.mover()));
  Game chapter{.tags = {{"Event", title},
                        {"ChapterName", title},
                        {"ChapterMode", "gamebook"},
                        {"Orientation", move.mover() == Color::White ? "white" : "black"}},
               .start = move.position,
               .variant = move.variant};
  for (const char* kept : {"Site", "Date", "White", "Black"}) {
    if (!game.tag(kept).empty()) chapter.tags.push_back({kept, std::string(game.tag(kept))});
  }

  const explain::ExplainedLine& best = move.why ? move.why->better : move.found ? *move.found : move.trap->why.better;
  std::vector<Move> solution = best.line.moves;
  // A student is asked for every move of the main line, so it holds only those that are forced.
  const bool is_forced = best.wins() || best.kind == explain::Outcome::Kind::Draw;
  solution.resize(is_forced ? solution.size() - (solution.size() + 1) % 2 : 1);
  chapter.main_line = variation_of(solution);

  const std::string question = question_on(move);
  chapter.main_line.comments_before = {
      question, fmt::format(R"([%tqu "En","{}","","","{}","",10])", question, to_uci(solution[0], Variant::Standard))};
  GameMove& answer = chapter.main_line.moves[0];
  answer.comments.push_back(answer_to(move, best));
  const auto add_wrong = [&](const explain::Explanation& why, Glyph glyph) {
    GameMove& wrong = answer.alternatives.emplace_back(variation_of(refuted_line(why))).moves[0];
    wrong.glyphs = {glyph};
    wrong.comments = {explain::reason_sentence(to_san(move.position, why.played), why)};
  };
  if (move.why) add_wrong(*move.why, move.glyph.value_or(Glyph::Dubious));
  if (move.trap) add_wrong(move.trap->why, Glyph::Mistake);
  return chapter;
}

}  // namespace

std::vector<Game> lesson_chapters(const Game& game, const GameReview& review) {
  std::vector<Game> chapters;
  for (const std::size_t ply : review.key_moments) {
    const MoveReview& move = review.moves[ply];
    if (move.why || move.found || move.trap) chapters.push_back(chapter_on(game, move));
  }
  return chapters;
}

}  // namespace blindspot::review
