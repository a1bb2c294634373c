#include "core/study/drill/card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/analysis/judgement.hpp"
#include "core/chess/san.hpp"

namespace blindspot::study {
namespace {

Card better_move_card(const PlayerError& error, const std::string& played) {
  return {.kind = Card::Kind::BetterMove,
          .puzzle = error.better,
          .causes = error.causes,
          .answer = fmt::format("{} Your {} {}.", error.better_text, played, error.reason),
          .game = error.game,
          .ply = error.ply,
          .loss = error.loss,
          .miss_chance = error.miss_chance};
}

Card reply_card(const PlayerError& error, const std::string& played) {
  Card card = better_move_card(error, played);
  card.kind = Card::Kind::Reply;
  card.puzzle = {error.better.history.after(error.played).recent(), error.refutation};
  card.question = fmt::format("You wanted to play {}. What is the reply?", played);
  card.answer = fmt::format("{} {}.", played, error.reason);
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
    const std::string played = to_san(error.better.position(), error.played);
    Card& card = add(better_move_card(error, played));
    if (is_repeated) {
      card.kind = Card::Kind::Repertoire;
      card.question = "You have gone wrong in this opening more than once. What will you play next time?";
    }
    if (!error.refutation.empty() && error.loss >= analysis::kMistakeDrop) add(reply_card(error, played));
  }
  return cards;
}

std::string question_for_better_move(const Card& card) {
  return card.alternatives[0].empty() ? "You went wrong here. Find the best move."
                                      : "You went wrong here. Find a good move.";
}

}  // namespace blindspot::study
