#include "core/study/repertoire/opponent.hpp"

#include <algorithm>

namespace blindspot::study {

std::vector<LikelyMove> Opponent::moves(const History& history) const {
  // People change their openings, so some of the chance goes to what others play: more where they have been seldom.
  const double drift = 0.07 + 0.4 / (3 + static_cast<double>(record.games_at(history.current())));
  const human::Policy::View view = crowd.view(history);
  const std::vector<float> usual = view.odds(person.player).played;
  std::vector<LikelyMove> moves = likely_moves(record, history, person.policy, person.player);
  for (LikelyMove& likely : moves) likely.chance += drift * (usual[view.index_of(likely.move)] - likely.chance);
  put_likeliest_first(moves);
  return moves;
}

void Opponent::weigh_mistakes(const History& history, std::vector<LikelyMove>& mistakes) const {
  // What others play counts as so many games of theirs.
  constexpr double kCrowdsWeight = 5;
  // Among hundreds of positions some have a mistake once or twice by luck, and people mend a move that has lost. So it
  // has the chance of any move of theirs only as far as it is a habit: half so with this many games.
  constexpr double kHabit = 6;
  // The best of many lines is flattered by its choice.
  constexpr double kShrinking = 0.85;
  const human::Policy::View view = crowd.view(history);
  const std::vector<float> usual = view.odds(person.player).played;
  const auto games = static_cast<double>(record.games_at(history.current()));
  for (LikelyMove& mistake : mistakes) {
    const auto played = static_cast<double>(mistake.games);
    const double habit = played * played / (played * played + kHabit * kHabit);
    const double as_peers = kShrinking * kCrowdsWeight * usual[view.index_of(mistake.move)] / (games + kCrowdsWeight);
    mistake.chance = habit * mistake.chance + (1 - habit) * as_peers;
  }
  put_likeliest_first(mistakes);
}

std::vector<LikelyMove> Opponent::faced(const History& history) const {
  std::vector<LikelyMove> moves = likely_moves(record, history, crowd, person.player);
  std::stable_sort(moves.begin(), moves.end(), [](const auto& a, const auto& b) { return a.games > b.games; });
  return moves;
}

}  // namespace blindspot::study
