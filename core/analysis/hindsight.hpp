#pragma once

#include <span>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"

namespace blindspot::analysis {

/// Win% points. Where the searches before and after a move differ by so much that cannot be the move's doing, one of
/// them has overlooked something.
inline constexpr double kSurprise = 15;

/// An engine can overlook a short sacrifice from one move before, and see it at once when the game gets there. Where
/// the next position's search shows that the move played is far better than the best line, or the best move far worse
/// than it seemed, this gives the move the line and the score of that search. `searches` has one for each position.
/// False if nothing was changed.
bool correct_with_hindsight(const History& game, std::span<Search> searches, SearchLimits limits, Evaluator& evaluator);

}  // namespace blindspot::analysis
