#include "core/study/repertoire/opening_record.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/chess/game_facts.hpp"
#include "core/chess/puzzle.hpp"
#include "core/study/plan/game_costs.hpp"

namespace blindspot::study {

double expected_score(std::optional<int> own, std::optional<int> other) {
  return own && other ? 1 / (1 + std::pow(10, (*other - *own) / 400.0)) : 0.5;
}

void Results::add(std::optional<double> scored, double expectation) {
  ++games;
  if (!scored) return;
  ++finished;
  points += *scored;
  expected += expectation;
}

std::optional<OpeningRecord::Played> OpeningRecord::opening_of(const Game& game, Color side) {
  const History history = game.history();
  if (!history.starts_as_usual() || history.variant() != Variant::Standard) return std::nullopt;
  const auto moves = history.moves().first(std::min(history.plies(), kRepertoirePlies));

  return Played{history.first(std::find(moves.begin(), moves.end(), Move()) - moves.begin()),
                date_of(game).value_or(""), points_of(game, side),
                expected_score(tagged_rating(game, side), tagged_rating(game, !side))};
}

OpeningRecord::OpeningRecord(std::vector<Played> games) {
  if (!games.empty() && games.front().date < games.back().date) std::reverse(games.begin(), games.end());
  std::stable_sort(games.begin(), games.end(), [](const Played& a, const Played& b) { return a.date > b.date; });
  constexpr double kHalfLife = 40;  // games
  double weight = 1;
  for (const Played& game : games) {
    weight *= std::pow(0.5, 1 / kHalfLife);
    std::set<std::string> visited;
    History history;
    for (std::size_t ply = 0;; history.play(game.opening.moves()[ply++])) {
      const std::string id = position_id(history.current());
      if (!visited.insert(id).second) break;
      Node& node = nodes_.try_emplace(id, Node{history}).first->second;
      node.results.add(game.points, game.expected);
      if (ply == game.opening.plies()) break;

      const Move move = game.opening.moves()[ply];
      auto choice =
          std::find_if(node.choices.begin(), node.choices.end(), [&](const Choice& c) { return c.move == move; });
      if (choice == node.choices.end()) choice = node.choices.insert(choice, {move});
      choice->results.add(game.points, game.expected);
      choice->weight += weight;
    }
  }
  for (auto& [id, node] : nodes_) {
    std::stable_sort(node.choices.begin(), node.choices.end(),
                     [](const Choice& a, const Choice& b) { return a.results.games > b.results.games; });
  }
}

std::size_t OpeningRecord::games_at(const Position& position) const {
  const Node* node = find(position);
  return node != nullptr ? node->results.games : 0;
}

const OpeningRecord::Node* OpeningRecord::find(const Position& position) const {
  const auto found = nodes_.find(position_id(position));
  return found == nodes_.end() ? nullptr : &found->second;
}

}  // namespace blindspot::study
