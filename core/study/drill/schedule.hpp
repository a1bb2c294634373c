#pragma once

#include <chrono>

namespace blindspot::study {

/// How well one card is known. It is scheduled by Wozniak's SM-2, with a right answer as grade 4 and a wrong one as 2.
struct Recall {
  using Time = std::chrono::sys_seconds;

  int streak = 0;  ///< right answers in a row, each given when it was due
  int fails = 0;
  Time due;

  bool is_due(Time now) const { return due <= now; }
  /// A right answer to a card that is not due shows nothing new, and changes nothing.
  Recall after(bool right, Time now) const;
};

/// Until a card comes again. Beyond `kLongestStreak` and `kMostFails` it stays the same.
int interval_in_days(int streak, int fails);

inline constexpr int kLongestStreak = 20;
inline constexpr int kMostFails = 4;

}  // namespace blindspot::study
