#pragma once

#include <span>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/drill/practice.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::study {

/// The cards for a player's errors, and then the practice for their plan.
std::vector<Card> drill_for(const PlayerProfile& profile, std::span<const PracticePuzzle> stock,
                            const puzzles::PuzzleModels& models, const analysis::AnalysisOptions& options,
                            analysis::Evaluator& evaluator);

}  // namespace blindspot::study
