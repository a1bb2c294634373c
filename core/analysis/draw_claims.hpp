#pragma once

#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/position.hpp"

// A draw by repetition or by the fifty-move rule has to be claimed. The move that allows the claim counts as a draw,
// whether or not it was made. If the players go on, so does the analysis, and the fifty moves are counted afresh.
namespace blindspot::analysis {

inline constexpr int kFiftyMoves = 100;  // plies

/// Plies since the count last began.
inline int fifty_move_count(const Position& position) { return position.halfmove_clock() % kFiftyMoves; }

/// Whether the move to this position was the last of fifty, and did not mate.
bool completes_fifty_moves(const Position& position);

/// Whether the last move allowed the claim of a draw.
bool allows_claim(const History& history);

/// The game as an engine has to be told it, which would otherwise call every quiet move after the fiftieth a draw.
History played_on(const History& history);

/// The positions that would allow a claim if they came again.
std::vector<Position> repeated_positions(const History& history);

}  // namespace blindspot::analysis
