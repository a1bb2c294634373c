#pragma once

#include <string>

#include "core/chess/piece.hpp"
#include "core/study/repertoire/opening_survey.hpp"
#include "plugin/api/results.hpp"

namespace blindspot::render {

/// A player's own openings, addressed to them.
std::string openings_text(const ByColor<study::OpeningSurvey>& surveys);

/// How far a repertoire goes, and where the newest games left it.
std::string repertoire_text(const api::RepertoireCheck& check);

/// In the third person.
std::string preparation_text(const api::Preparation& preparation, const std::string& opponent);

}  // namespace blindspot::render
