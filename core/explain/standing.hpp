#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "core/analysis/score.hpp"

namespace blindspot::explain {

enum class Standing : std::uint8_t { Lost, Worse, Level, Better, Winning };

inline Standing standing_of(analysis::Score score) {
  const int size = std::abs(score.clamped());
  const int steps = size >= 300 ? 2 : size >= 80 ? 1 : 0;
  return static_cast<Standing>(2 + (score.clamped() < 0 ? -steps : steps));
}

/// As in the catalogue's keys.
inline std::string_view name(Standing standing) {
  constexpr std::array<std::string_view, 5> kNames{"lost", "worse", "level", "better", "winning"};
  return kNames[static_cast<std::size_t>(standing)];
}

}  // namespace blindspot::explain
