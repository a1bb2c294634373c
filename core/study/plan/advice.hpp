#pragma once

#include <string>

#include "core/study/plan/plan.hpp"

namespace blindspot::study {

/// What the player's own errors have in common, and the habit that mends that.
std::string advice_on(const PlanItem& item);

/// "At most 9 such errors in 20 games; your usual number is 13."
std::string target_in_words(const PlanTarget& target, Cause cause);

}  // namespace blindspot::study
