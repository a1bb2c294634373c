#pragma once

#include <span>

#include "core/analysis/search.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/plan/player_error.hpp"

namespace blindspot::study {

/// Gives each card the other moves that would earn no mark. `errors` are those that the cards were made from: none of
/// their moves counts, and where the game's search found one answer, that stands.
void add_alternatives(std::span<Card> cards, std::span<const PlayerError> errors, analysis::SearchLimits limits,
                      analysis::Evaluator& evaluator);

}  // namespace blindspot::study
