#include "core/study/drill/groundwork.hpp"

#include <cstddef>
#include <utility>

#include "core/chess/uci_move.hpp"
#include "core/study/drill/good_moves.hpp"
#include "core/study/ranking/traits.hpp"

namespace blindspot::study {
namespace {

std::string key_of_puzzle(const Puzzle& puzzle) {
  return position_id(puzzle.history.start()) + to_uci(puzzle.history.moves(), Variant::Chess960) + '/' +
         to_uci(puzzle.solution, Variant::Chess960);
}

}  // namespace

void Groundwork::give_alternatives(std::span<Card> cards, std::span<const PlayerError> errors,
                                   const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  std::vector<Card> unknown;
  for (const Card& card : cards) {
    if (!alternatives.contains(key_of_puzzle(card.puzzle))) unknown.push_back(card);
  }
  add_alternatives(unknown, errors, options, evaluator);
  for (Card& card : unknown) alternatives[key_of_puzzle(card.puzzle)] = std::move(card.alternatives);

  std::multimap<std::string, Move> played_at;
  for (const PlayerError& error : errors) played_at.emplace(position_id(error.better.position()), error.played);
  for (Card& card : cards) {
    card.alternatives = alternatives.at(key_of_puzzle(card.puzzle));
    for (auto [at, end] = played_at.equal_range(card.id()); at != end; ++at)
      std::erase(card.alternatives[0], at->second);
  }
}

const std::vector<float>& Groundwork::traits_of(const Puzzle& puzzle, const puzzles::PuzzleModels& models) {
  std::vector<float>& values = traits[key_of_puzzle(puzzle)];
  if (values.empty()) {
    const learn::Features features = Traits(models, puzzle).with_solution.value();
    values.assign(features.values().begin(), features.values().end());
  }
  return values;
}

void Groundwork::add(Groundwork other) {
  alternatives.merge(other.alternatives);
  traits.merge(other.traits);
}

}  // namespace blindspot::study
