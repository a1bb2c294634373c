#pragma once

#include <cstdint>
#include <string>

namespace blindspot::formats {

/// Whose move a puzzle's line begins with. By its format, it is the opponent's only in a CSV's `Moves`.
enum class FirstMove : std::uint8_t { ByFormat, Solver, Opponent };

/// How the user says each, in the words of the front end.
struct FirstMoveRemedies {
  std::string solver = "say so";
  std::string opponent = "say so";
};

}  // namespace blindspot::formats
