#pragma once

#include <span>

#include "core/study/profile/player_record.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// For `profile --format json` and for the report. Scripts depend on these keys.
Json profile_json(const study::PlayerProfile& profile, bool with_positions = true);

/// The missed positions, each once: `Exercise` in data.d.ts. `ranker_scores` is empty, or has one for each
/// moment.
Json drill_json(const study::PlayerProfile& profile, std::span<const double> ranker_scores);

}  // namespace blindspot::render
