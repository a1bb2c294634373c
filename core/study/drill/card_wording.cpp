#include "core/study/drill/card_wording.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/wording.hpp"
#include "core/review/note.hpp"
#include "core/study/plan/cause.hpp"

namespace blindspot::study {

std::string question_on(const Card& card) {
  switch (card.kind) {
    case Card::Kind::Reply:
      return explain::say("card.reply", {{"played", to_san(card.why->position(), card.why->played)}});
    case Card::Kind::Repertoire: return explain::say("card.repertoire");
    case Card::Kind::Practice: return explain::say("card.practice");
    case Card::Kind::Unsound:
      return explain::say("card.unsound", {{"played", to_san(card.why->position(), card.why->played)}});
    case Card::Kind::Line: {
      const History& history = card.puzzle.history;
      return history.plies() == 0
                 ? explain::say("card.first-move")
                 : explain::say("card.line", {{"moves", to_numbered_san(history.start(), history.moves())}});
    }
    case Card::Kind::BetterMove: break;
  }
  return explain::say(card.alternatives.empty() || card.alternatives[0].empty() ? "card.best-move" : "card.good-move");
}

std::string answer_to(const Card& card) {
  if (card.kind == Card::Kind::Line) return card.note;
  if (!card.why) {
    return explain::say("card.source", {{"id", card.source_id},
                                        {"rating", std::to_string(card.source_rating)},
                                        {"cause", card.causes.empty() ? "" : to_lower(text_of(card.causes[0]).name)}});
  }
  const explain::Explanation& why = *card.why;
  const std::string played = to_san(why.position(), why.played);
  if (card.kind == Card::Kind::Reply) return explain::reason_sentence(played, why);
  return explain::say("card.answer", {{"advice", explain::advice_in_words(explain::Advice::BestIs, why.better)},
                                      {"played", played},
                                      {"reason", why.turns_on_better_move() ? "" : explain::reason_in_words(why)}});
}

std::string question_on(const Exercise& exercise) {
  const auto& left = exercise.time.left;
  switch (exercise.kind) {
    case Exercise::Kind::Safety:
      return explain::say("exercise.safety", {{"played", to_san(exercise.history.current(), exercise.played)}});
    case Exercise::Kind::Pause:
      return explain::sentences({left ? explain::say("clock.left", {{"left", review::duration_in_words(*left)}}) : "",
                                 explain::say("exercise.pause")});
    case Exercise::Kind::PlayOut: break;
  }
  return explain::say(exercise.must_be_won() ? "exercise.win" : "exercise.hold");
}

std::string answer_to(const Exercise& exercise) {
  const std::string played = to_san(exercise.history.current(), exercise.played);
  const std::string reason = exercise.why ? explain::reason_sentence(played, *exercise.why) : "";
  const std::string in_game = explain::try_to_say("exercise.game", {{"reason", reason}});
  switch (exercise.kind) {
    case Exercise::Kind::Safety: return exercise.why ? reason : explain::say("exercise.safe", {{"played", played}});
    case Exercise::Kind::PlayOut: return explain::sentences({in_game});
    case Exercise::Kind::Pause: break;
  }
  const long tenths = std::min(std::lround(10 * exercise.mistake_chance), 9L);
  return explain::sentences(
      {exercise.why ? explain::say("exercise.critical", {{"tenths", std::to_string(tenths)}})
                    : explain::say("exercise.easy", {{"played", played}}),
       explain::say("exercise.time", {{"spent", review::duration_in_words(*exercise.time.spent)},
                                      {"usual", review::duration_in_words(*exercise.time.usual)}}),
       in_game});
}

}  // namespace blindspot::study
