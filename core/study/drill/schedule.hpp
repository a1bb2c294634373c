#pragma once

namespace blindspot::study {

/// Until a card comes again, by Wozniak's SM-2 with a right answer as grade 4 and a wrong one as 2. `streak` counts the
/// right answers in a row that were each given when due. Beyond `kLongestStreak` and `kMostFails` it stays the same.
int interval_in_days(int streak, int fails);

inline constexpr int kLongestStreak = 20;
inline constexpr int kMostFails = 4;

}  // namespace blindspot::study
