#pragma once

#include <span>
#include <string_view>

#include "core/tactics/playout.hpp"

namespace blindspot::tactics {

struct MatePattern {
  std::string_view theme;  ///< Lichess's name
  std::string_view phrase;
  /// For a solution that ends in mate.
  bool (*fits)(const Playout& play);
};

std::span<const MatePattern> mate_patterns();

/// A mate gets one name, the first that fits. Null if none does, or the solution does not mate.
const MatePattern* named_mate(const Playout& play);

}  // namespace blindspot::tactics
