#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/tactics/playout.hpp"

namespace blindspot::tactics {

/// A tactical idea that can be told from the moves of a solution.
struct Motif {
  std::string_view theme;  ///< Lichess's name
  /// Whether the idea begins with the solver's move `step`.
  bool (*begins)(const Playout& play, std::size_t step);
};

/// Those that best explain a gain come first.
std::span<const Motif> motifs();

}  // namespace blindspot::tactics
