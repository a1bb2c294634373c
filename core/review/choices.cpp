#include "core/review/choices.hpp"

#include <algorithm>
#include <array>

#include "core/chess/game.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/player.hpp"
#include "core/explain/played_line.hpp"

namespace blindspot::review {

Choices choices_in(const History& history, human::HumanModels models, const human::Person& mover,
                   const human::Rating& scale) {
  constexpr std::array kRatings{1000, 1400, 1800, 2200};  // on Lichess
  Choices choices{history, result_on_board(history.current())};
  if (!choices.result && (explain::is_drawn_already(history) || history.can_claim_draw())) choices.result = "1/2-1/2";
  if (!has_legal_move(history.current())) return choices;

  const auto moves_of = [&](const Player& player) {
    return human::Forecaster(models, history, player, {}, {}).forecast({}, false).moves;
  };
  std::vector<std::vector<human::HumanMove>> crowds;
  for (const int rating : kRatings) {
    choices.ratings.push_back(scale.roughly_from_lichess(rating));
    crowds.push_back(moves_of(mover.player.rated(rating)));
  }
  models.policy = mover.policy;
  for (const human::HumanMove& likely : moves_of(mover.player)) {
    Choice& choice = choices.moves.emplace_back(Choice{likely.move, likely.chance});
    const auto is_it = [&](const human::HumanMove& other) { return other.move == likely.move; };
    for (const auto& crowd : crowds)
      choice.by_rating.push_back(std::find_if(crowd.begin(), crowd.end(), is_it)->chance);
  }
  return choices;
}

}  // namespace blindspot::review
