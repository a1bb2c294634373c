#pragma once

#include <optional>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/outcome.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::explain {

/// A line, with what its first move is for.
struct ExplainedLine : Outcome {
  std::optional<Idea> idea;
};

/// A position's best line, taken by itself. Its idea need not be the reason why no other move will do.
ExplainedLine explain_best(const History& history, const analysis::Line& best, const Searcher& searcher);

/// The same for a move that gives material away, if that is the point of it: no other move does nearly as well, or the
/// line ends in mate.
std::optional<ExplainedLine> explain_sacrifice(const History& history, const analysis::Line& best,
                                               const Searcher& searcher);

}  // namespace blindspot::explain
