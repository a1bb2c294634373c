#pragma once

#include <span>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/plan/player_error.hpp"

namespace blindspot::study {

/// Gives each card the other moves whose verdict is no mark. `errors` are those that the cards were made from: none of
/// their moves counts.
void add_alternatives(std::span<Card> cards, std::span<const PlayerError> errors,
                      const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

}  // namespace blindspot::study
