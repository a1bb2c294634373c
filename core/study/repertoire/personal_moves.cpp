#include "core/study/repertoire/personal_moves.hpp"

#include <algorithm>

namespace blindspot::study {
namespace {

/// The crowd's opinion weighs as much as so many of the person's own newest games.
constexpr double kCrowdWeight = 1.5;

}  // namespace

std::vector<LikelyMove> personal_moves(const OpeningRecord& record, const History& history, const human::Policy& crowd,
                                       const Player& player) {
  const human::Policy::View view = crowd.view(history);
  const std::vector<float> chances = view.odds(player).played;
  std::vector<LikelyMove> moves;
  for (std::size_t at = 0; at < chances.size(); ++at) moves.push_back({view.moves()[at], kCrowdWeight * chances[at]});

  double total = kCrowdWeight;
  if (const OpeningRecord::Node* node = record.find(history.current())) {
    for (const OpeningRecord::Choice& choice : node->choices) {
      LikelyMove& move = moves[view.index_of(choice.move)];
      move.chance += choice.weight;
      move.games = choice.results.games;
      total += choice.weight;
    }
  }
  for (LikelyMove& move : moves) move.chance /= total;
  std::stable_sort(moves.begin(), moves.end(),
                   [](const LikelyMove& a, const LikelyMove& b) { return a.chance > b.chance; });
  return moves;
}

std::optional<Move> draw_own_move(const OpeningRecord& record, const Position& position, Random& random) {
  const OpeningRecord::Node* node = record.find(position);
  if (node == nullptr) return std::nullopt;
  double total = kCrowdWeight;
  for (const OpeningRecord::Choice& choice : node->choices) total += choice.weight;
  double left = random.unit() * total;
  for (const OpeningRecord::Choice& choice : node->choices) {
    left -= choice.weight;
    if (left < 0) return choice.move;
  }
  return std::nullopt;
}

}  // namespace blindspot::study
