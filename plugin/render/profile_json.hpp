#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/study/profile/player_record.hpp"

namespace blindspot::render {

/// For `profile --format json` and for the report. Scripts depend on these keys.
std::string profile_json(const study::PlayerProfile& profile, bool with_positions = true);

/// The missed positions, each once: `Exercise` in data.d.ts. `ranker_scores` is empty, or has one for each
/// moment.
std::string drill_json(const study::PlayerProfile& profile, std::span<const double> ranker_scores);

std::string json_string(std::string_view text);

}  // namespace blindspot::render
