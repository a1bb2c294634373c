#pragma once

#include <span>
#include <string>

#include "core/study/profile/blind_spots.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::render {

/// The overall sentences, the blind spots and the strengths.
std::string profile_headlines(const study::PlayerProfile& profile);
/// Every category's misses against those expected.
std::string findings_table(std::span<const study::Finding> findings);
std::string trend_table(std::span<const study::Period> trend);

}  // namespace blindspot::render
