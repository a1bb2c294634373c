#include "core/study/repertoire/likely_moves.hpp"

#include <algorithm>

namespace blindspot::study {

std::vector<LikelyMove> likely_moves(const OpeningRecord& record, const History& history, const human::Policy& policy,
                                     const Player& player) {
  const human::Policy::View view = policy.view(history);
  const std::vector<float> chances = view.odds(player).played;
  std::vector<LikelyMove> moves;
  for (std::size_t at = 0; at < chances.size(); ++at) moves.push_back({view.moves()[at], chances[at]});
  if (const OpeningRecord::Node* node = record.find(history.current())) {
    for (const OpeningRecord::Choice& choice : node->choices)
      moves[view.index_of(choice.move)].games = choice.results.games;
  }
  put_likeliest_first(moves);
  return moves;
}

void put_likeliest_first(std::vector<LikelyMove>& moves) {
  std::stable_sort(moves.begin(), moves.end(),
                   [](const LikelyMove& a, const LikelyMove& b) { return a.chance > b.chance; });
}

double total_chance(std::span<const LikelyMove> moves) {
  double chance = 0;
  for (const LikelyMove& likely : moves) chance += likely.chance;
  return chance;
}

std::vector<Move> moves_among(std::span<const LikelyMove> moves) {
  std::vector<Move> plain;
  for (const LikelyMove& likely : moves) plain.push_back(likely.move);
  return plain;
}

}  // namespace blindspot::study
