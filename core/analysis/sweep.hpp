#pragma once

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"

// The first stage: a short search of a position that knows nothing of the move played. It shows which moves are worth
// the second stage, finds the only moves, and is what the human models read.
namespace blindspot::analysis {

/// To depth 8, and on for as long as an only move is in doubt.
SearchRequest sweep_request(const History& history, const AnalysisOptions& options);

/// To depth 8 and no further: for a position in which nobody's move is judged.
SearchRequest glance_request(const History& history, const AnalysisOptions& options);

/// Adds an iteration with what the proofs make of the last. Those before it stay as the engine gave them.
void add_proofs(const History& history, Search& search, const AnalysisOptions& options, Evaluator& evaluator);

}  // namespace blindspot::analysis
