#include "core/study/drill/card.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/analysis/judgement.hpp"

namespace blindspot::study {
namespace {

Card better_move_card(const PlayerError& error) {
  return {.kind = Card::Kind::BetterMove,
          .puzzle = error.better,
          .causes = error.causes,
          .why = error.why,
          .game = error.game,
          .ply = error.ply,
          .loss = error.loss,
          .miss_chance = error.miss_chance};
}

Card reply_card(const PlayerError& error) {
  Card card = better_move_card(error);
  card.kind = Card::Kind::Reply;
  card.puzzle = {error.better.history.after(error.played).recent(), error.refutation};
  return card;
}

}  // namespace

std::string_view name(Card::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames{"better-move", "reply", "repertoire", "practice"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<Card> cards_for(std::span<const PlayerError> errors) {
  std::vector<Card> cards;
  std::map<std::string, std::size_t> places;  // by id
  const auto add = [&](const Card& card) -> Card& {
    const auto [place, is_new] = places.emplace(card.id(), cards.size());
    if (is_new) return cards.emplace_back(card);
    Card& known = cards[place->second];
    known.loss += card.loss;
    for (const Cause cause : card.causes) {
      if (std::find(known.causes.begin(), known.causes.end(), cause) == known.causes.end())
        known.causes.push_back(cause);
    }
    return known;
  };
  for (const PlayerError& error : errors) {
    const bool is_repeated = std::count(error.causes.begin(), error.causes.end(), Cause::RepeatedOpeningErrors) > 0;
    // Where the game is lost, nearly any move earns no mark, and would pass for a good one.
    if (error.was_lost || (!error.is_serious && !is_repeated)) continue;
    Card& card = add(better_move_card(error));
    if (is_repeated) card.kind = Card::Kind::Repertoire;
    if (!error.refutation.empty() && error.loss >= analysis::kMistakeDrop) add(reply_card(error));
  }
  return cards;
}

}  // namespace blindspot::study
