#include "core/study/drill/drill.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/chess/puzzle.hpp"
#include "core/study/drill/good_moves.hpp"
#include "core/study/ranking/preference_model.hpp"
#include "core/study/ranking/traits.hpp"

namespace blindspot::study {
namespace {

/// It learns from the only moves that were missed and those that were found.
MissRanker ranker_for(const PlayerProfile& profile, const puzzles::PuzzleModels& models) {
  std::vector<Traits> missed;
  std::vector<Traits> found;
  for (std::size_t at = 0; at < profile.positions.size(); ++at)
    (profile.attempts[at].missed ? missed : found).emplace_back(models, profile.positions[at].puzzle);
  if (std::min(missed.size(), found.size()) < PreferenceModel::kFewest)
    return [](const Puzzle& /*puzzle*/) { return std::nullopt; };
  return [&models, preferences = PreferenceModel(missed, found, 1)](const Puzzle& puzzle) {
    return preferences.score(Traits(models, puzzle));
  };
}

}  // namespace

std::vector<Card> drill_for(const PlayerProfile& profile, std::span<const PracticePuzzle> stock,
                            const puzzles::PuzzleModels& models, const analysis::AnalysisOptions& options,
                            analysis::Evaluator& evaluator) {
  const MissRanker ranker = ranker_for(profile, models);
  std::vector<Card> cards = cards_for(profile.errors);
  add_alternatives(cards, profile.errors, options, evaluator);
  for (Card& card : cards) card.rank = ranker(card.puzzle);
  for (Card& card : practice_cards(profile.plan, stock, ranker)) cards.push_back(std::move(card));
  return cards;
}

}  // namespace blindspot::study
