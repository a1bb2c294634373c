#pragma once

#include <string>

#include "core/profile/player_record.hpp"

namespace blindspot {

/// The overall sentences, the blind spots and the strengths.
std::string profile_headlines(const PlayerProfile& profile);
/// Every category's misses against those expected.
std::string findings_table(std::span<const Finding> findings);
std::string trend_table(std::span<const Period> trend);

}  // namespace blindspot
