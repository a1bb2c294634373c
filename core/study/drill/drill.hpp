#pragma once

#include <span>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/drill/groundwork.hpp"
#include "core/study/drill/practice.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::study {

/// The cards for a player's errors, and then the practice for their plan. What `known` lacks is added to it.
std::vector<Card> drill_for(const PlayerProfile& profile, std::span<const PracticePuzzle> stock,
                            const puzzles::PuzzleModels& models, const analysis::AnalysisOptions& options,
                            analysis::Evaluator& evaluator, Groundwork& known);

/// What these games will add to any drill.
Groundwork groundwork_for(const PlayerRecord& games, const puzzles::PuzzleModels& models,
                          const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

}  // namespace blindspot::study
