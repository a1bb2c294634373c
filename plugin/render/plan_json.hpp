#pragma once

#include "core/study/profile/player_record.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// The keys that a plan adds to a profile: `plan`, `causes`, `strength`, `blind_spots` and `plan_summary`.
Json plan_json(const study::PlayerProfile& profile);

}  // namespace blindspot::render
