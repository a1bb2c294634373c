#pragma once

#include "core/study/profile/player_record.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// For `profile --format json` and for the report. Scripts depend on these keys.
Json profile_json(const study::PlayerProfile& profile, bool with_positions = true);

}  // namespace blindspot::render
