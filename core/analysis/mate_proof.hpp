#pragma once

#include <optional>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

// An engine prunes, and so overlooks short mates even at some depth. These searches prune nothing.
namespace blindspot::analysis {

inline constexpr int kLongestProvedMate = 3;  // moves

/// The shortest mate of the side to move, played out against the longest defence. A pawn becomes a queen wherever that
/// mates as soon.
std::optional<Line> shortest_mate(const History& history);

/// The same for every move that mates in at most three, shortest first.
std::vector<Line> short_mates(const History& history);

/// The move and the opponent's shortest mate after it.
std::optional<Line> mate_after(const History& history, Move move);

/// The same, but only if another move avoids such a mate.
std::optional<Line> refuted_by_mate(const History& history, Move move);

}  // namespace blindspot::analysis
