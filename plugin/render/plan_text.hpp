#pragma once

#include <string>

#include "core/study/plan/plan.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::render {

/// For a player to read.
std::string plan_text(const study::PlayerProfile& profile);

/// Every cause's cost beside the peers'.
std::string causes_table(const study::Plan& plan);

}  // namespace blindspot::render
