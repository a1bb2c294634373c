#include "core/analysis/score.hpp"

#include <fmt/core.h>

#include <cmath>

namespace blindspot::analysis {

double Score::win_percent(int limit) const { return 100 / (1 + std::exp(-0.00368208 * clamped(limit))); }

std::string WhiteScore::text() const {
  if (const auto moves = white_.mate()) return fmt::format("#{}", *moves);
  return fmt::format("{:.2f}", white_.clamped() / 100.0);
}

}  // namespace blindspot::analysis
