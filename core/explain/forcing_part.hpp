#pragma once

#include <span>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"

namespace blindspot::explain {

/// An engine's line read as a puzzle: up to the move that mates or collects its gain. Just the first move if it does
/// neither.
Puzzle forcing_part(const History& history, std::span<const Move> line);

}  // namespace blindspot::explain
