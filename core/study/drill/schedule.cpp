#include "core/study/drill/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace blindspot::study {

int interval_in_days(int streak, int fails) {
  constexpr double kLongest = 365;
  if (streak < 2) return streak;
  const double ease = std::max(1.3, 2.5 - 0.32 * fails);
  double days = 6;
  for (int answer = 3; answer <= streak && days < kLongest; ++answer) days = std::ceil(days * ease);
  return static_cast<int>(std::min(days, kLongest));
}

}  // namespace blindspot::study
