#pragma once

#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/search.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/repertoire/coverage.hpp"
#include "core/study/repertoire/repertoire.hpp"

namespace blindspot::study {

/// The drill of a pruned repertoire. First come the errors: its confirmed mistakes, and the other errors that the games
/// repeat. Then come its lines, the likeliest first; each of its moves is in one, and none goes on behind a mistake.

std::vector<Card> line_cards(const Repertoire& repertoire, const Opposition& opposition,
                             const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator);

}  // namespace blindspot::study
