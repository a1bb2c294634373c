#pragma once

#include <span>

#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/study/repertoire/candidates.hpp"
#include "core/study/repertoire/coverage.hpp"
#include "core/study/repertoire/deviation.hpp"
#include "core/study/repertoire/opening_survey.hpp"
#include "plugin/api/results.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// `lines` and `errors`.
Json openings_json(const ByColor<study::OpeningSurvey>& surveys);
/// The same, with `likely` and `traps`.
Json preparation_json(const api::Preparation& preparation);

/// `deviations` and `coverage`.
Json repertoire_json(const api::RepertoireCheck& check);
Json deviation_json(const study::Deviation& deviation);
Json candidates_json(const History& history, std::span<const study::Candidate> candidates);
/// `games`, `score` and `expected`.
Json results_json(const study::Results& results);
/// The name of the opening in which the game is, or null.
Json opening_name_json(const History& history);

}  // namespace blindspot::render
