#pragma once

#include <cstdint>

namespace blindspot::formats {

/// Whose move a puzzle's line begins with. By its format, it is the opponent's only in a CSV's `Moves`.
enum class FirstMove : std::uint8_t { ByFormat, Solver, Opponent };

}  // namespace blindspot::formats
