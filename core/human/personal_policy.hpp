#pragma once

#include "core/human/habits.hpp"
#include "core/human/policy.hpp"

namespace blindspot::human {

/// One person's moves. Models that were fitted on the crowd's policy suit it too.
Policy personal_policy(const Policy& crowd, Habits habits);

}  // namespace blindspot::human
