#pragma once

#include <span>
#include <string>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"

// An engine's line read as a puzzle, so that its motif can be named.

namespace blindspot::explain {

/// The start of a line, up to the move that mates or collects its gain. Just the first move if it does neither.
Puzzle forcing_part(const History& history, std::span<const Move> line);

/// Such as "a fork". Empty unless the line wins something by a motif that begins with its first move.
std::string motif_of(const History& history, const analysis::Line& line);

/// What a player overlooks who does not play the line: "misses a fork". Empty likewise.
std::string what_is_missed(const History& history, const analysis::Line& best);

/// What the last move of `history` lets the opponent do: "leaves the knight hanging", "allows a pin". Empty likewise.
std::string what_is_allowed(const History& history, const analysis::Line& refutation);

}  // namespace blindspot::explain
