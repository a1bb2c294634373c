#pragma once

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"

namespace blindspot::analysis {

/// Centipawns. An engine gives a won ending a few pawns until it sees the mate. With so many more, a slower way to
/// win loses next to nothing.
inline constexpr int kWonEnding = 1000;

/// An engine's lines, put right by what is certain: the mates in up to three of either side, and the book endings. A
/// pawn becomes a queen where that does as well.
///
/// If a line is refuted, the moves that are not are searched, as deeply as before and within the nodes of `limits`.
/// Without an `evaluator`, the best of the lines may therefore be a move that loses.
Iteration with_proofs(const History& history, Iteration iteration, SearchLimits limits, Evaluator* evaluator);

}  // namespace blindspot::analysis
