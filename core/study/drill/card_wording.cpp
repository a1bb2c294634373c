#include "core/study/drill/card_wording.hpp"

#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/wording.hpp"
#include "core/study/plan/cause.hpp"

namespace blindspot::study {

std::string question_on(const Card& card) {
  switch (card.kind) {
    case Card::Kind::Reply:
      return explain::say("card.reply", {{"played", to_san(card.why->position(), card.why->played)}});
    case Card::Kind::Repertoire: return explain::say("card.repertoire");
    case Card::Kind::Practice: return explain::say("card.practice");
    case Card::Kind::BetterMove: break;
  }
  return explain::say(card.alternatives.empty() || card.alternatives[0].empty() ? "card.best-move" : "card.good-move");
}

std::string answer_to(const Card& card) {
  if (!card.why) {
    return explain::say("card.source", {{"id", card.source_id},
                                        {"rating", std::to_string(card.source_rating)},
                                        {"cause", to_lower(text_of(card.causes[0]).name)}});
  }
  const explain::Explanation& why = *card.why;
  const std::string played = to_san(why.position(), why.played);
  if (card.kind == Card::Kind::Reply) return explain::reason_sentence(played, why);
  return explain::say("card.answer", {{"advice", explain::advice_in_words(explain::Advice::BestIs, why.better)},
                                      {"played", played},
                                      {"reason", why.turns_on_better_move() ? "" : explain::reason_in_words(why)}});
}

}  // namespace blindspot::study
