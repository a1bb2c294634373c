#pragma once

#include <span>
#include <string>

#include "core/study/profile/blind_spots.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::render {

/// Every cause, and all that the only moves show.
std::string profile_details(const study::PlayerProfile& profile);

/// Every category's misses against those expected.
std::string findings_table(std::span<const study::Finding> findings);

}  // namespace blindspot::render
