#include "core/study/drill/card.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/analysis/judgement.hpp"
#include "core/base/text.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/idea_id.hpp"

namespace blindspot::study {
namespace {

/// The puzzles' themes that come nearest to the error's idea.
std::vector<std::string_view> themes_of(const PlayerError& error) {
  using explain::IdeaId;
  using explain::Topic;
  if (const std::string_view motif = error.why->motif(); !motif.empty()) return {motif};
  if (const explain::Idea* idea = error.why->reason()) {
    const Topic topic = topic_of(idea->id);
    const bool is_double =
        idea->id == IdeaId::DoubleThreat || idea->id == IdeaId::MateAndMaterial || idea->id == IdeaId::ForkThreat;
    if (is_double) return {"fork"};
    if (topic == Topic::PassedPawn) return {"advancedPawn"};
    if (topic == Topic::Defence) return {"defensiveMove"};
    if (topic == Topic::King) return {"kingsideAttack", "exposedKing"};
  }
  return words(text_of(error.causes[0]).themes);
}

/// Whether the point lies beyond the few moves that a solver can be asked for.
bool is_too_long(const explain::Outcome& outcome, std::span<const Move> to_find) {
  constexpr std::size_t kMostPlies = 5;
  const std::size_t plies =
      outcome.kind == explain::Outcome::Kind::Mate ? outcome.line.moves.size() : outcome.collected;
  return to_find.size() > kMostPlies || (outcome.wins() && !outcome.tactic.is_plain_capture && plies > kMostPlies + 1);
}

bool better_move_can_be_found(const PlayerError& error) {
  constexpr double kOutOfReach = 0.8;
  const explain::Explanation& why = *error.why;
  if (why.turns_on_better_move() && is_too_long(why.better, error.better.solution)) return false;
  // Where most peers play some good move, the very best need not be found.
  return error.miss_chance_if_stronger < kOutOfReach || error.mistake_chance < 0.5;
}

Card better_move_card(const PlayerError& error) {
  return {.kind = Card::Kind::BetterMove,
          .puzzle = error.better,
          .causes = error.causes,
          .why = error.why,
          .game = error.game,
          .ply = error.ply,
          .loss = error.loss,
          .miss_chance = error.miss_chance,
          .themes = themes_of(error)};
}

Card reply_card(const PlayerError& error) {
  Card card = better_move_card(error);
  card.kind = Card::Kind::Reply;
  card.puzzle = {error.better.history.after(error.played).recent(), error.refutation};
  return card;
}

}  // namespace

std::string Card::id() const {
  const std::string position = position_id(puzzle.position());
  // A line in which another move is chosen has to be learnt anew.
  return kind == Kind::Line ? position + '-' + to_uci(puzzle.solution[0], Variant::Standard) : position;
}

std::string_view name(Card::Kind kind) {
  constexpr std::array<std::string_view, 6> kNames{"better-move", "reply", "repertoire", "practice", "line", "unsound"};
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
    const bool is_repeated = error.has_cause(Cause::RepeatedOpeningErrors);
    // Where the game is lost, nearly any move earns no mark, and would pass for a good one.
    if (error.was_lost) continue;
    const bool has_lesson = error.is_serious && error.why->reason() != nullptr;
    // An inaccuracy that comes again may well be the player's choice.
    if (is_repeated && error.is_serious) {
      add(better_move_card(error)).kind = Card::Kind::Repertoire;
    } else if (has_lesson && better_move_can_be_found(error)) {
      add(better_move_card(error));
    }
    if (has_lesson && !error.refutation.empty() && error.loss >= analysis::kMistakeDrop &&
        !is_too_long(error.why->refutation, error.refutation))
      add(reply_card(error));
  }
  return cards;
}

}  // namespace blindspot::study
