#include "core/study/drill/drill.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/chess/puzzle.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/sparse_logistic.hpp"
#include "core/study/ranking/preference_model.hpp"

namespace blindspot::study {
namespace {

/// It learns from the only moves that were missed and those that were found.
MissRanker ranker_for(const PlayerProfile& profile, const puzzles::PuzzleModels& models, Groundwork& known) {
  const std::size_t missed = profile.overall.missed;
  if (std::min(missed, profile.positions.size() - missed) < PreferenceModel::kFewest)
    return [](const Puzzle& /*puzzle*/) { return std::nullopt; };
  learn::Dataset data;
  for (std::size_t at = 0; at < profile.positions.size(); ++at) {
    learn::Features features;
    for (const float value : known.traits_of(profile.positions[at].puzzle, models)) features.add("", value);
    data.add(features, profile.attempts[at].missed ? 1 : 0, 0);
  }
  std::vector<double> unseen;
  return [&, model = learn::SparseLogistic(data, 1, unseen)](const Puzzle& puzzle) {
    return 100 * learn::sigmoid(model.log_odds(known.traits_of(puzzle, models)));
  };
}

}  // namespace

std::vector<Card> drill_for(const PlayerProfile& profile, std::span<const PracticePuzzle> stock,
                            const puzzles::PuzzleModels& models, const analysis::AnalysisOptions& options,
                            analysis::Evaluator& evaluator, Groundwork& known) {
  const MissRanker ranker = ranker_for(profile, models, known);
  std::vector<Card> cards = cards_for(profile.errors);
  known.give_alternatives(cards, profile.errors, options, evaluator);
  for (Card& card : cards) card.rank = ranker(card.puzzle);
  for (Card& card : practice_cards(profile.plan, stock, ranker)) cards.push_back(std::move(card));
  return cards;
}

Groundwork groundwork_for(const PlayerRecord& games, const puzzles::PuzzleModels& models,
                          const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  Groundwork found;
  const std::vector<PlayerError> errors = games.errors();
  std::vector<Card> cards = cards_for(errors);
  found.give_alternatives(cards, errors, options, evaluator);
  for (const Card& card : cards) found.traits_of(card.puzzle, models);
  for (const OnlyMovePosition& position : games.only_moves()) found.traits_of(position.puzzle, models);
  return found;
}

}  // namespace blindspot::study
