#pragma once

#include <cstddef>
#include <optional>

#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/command.hpp"

namespace blindspot::lab {

/// Which puzzles of a file are learnt from or measured on.
struct PuzzleSample {
  std::optional<std::size_t> first;
  int largest_deviation = 100;

  cli::Flag first_flag();
  cli::Flag deviation_flag();
  /// The next puzzle within `first`. `taken` counts them. With `settled`, it passes over unsure ratings.
  std::optional<api::InputPosition> next(api::PositionInput& input, std::size_t& taken, bool settled) const;
};

}  // namespace blindspot::lab
