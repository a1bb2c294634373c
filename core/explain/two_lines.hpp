#pragma once

#include <span>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/outcome.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::explain {

/// A move's refutation and the better line, each cut at its point. A gain that both have is in neither outcome.
struct TwoLines {
  analysis::Line answer;  ///< the engine's line from which the refutation comes
  Outcome refutation;
  Outcome better;
  Explanation::Kind kind;

  /// Whether, by the ends of the lines alone, what is allowed weighs more than what is missed.
  bool favours_refutation() const;
};

TwoLines two_lines(const History& history, Move played, const analysis::Line& best, const analysis::Line& answer,
                   const Searcher& searcher);

/// `replies` are the opponent's best lines, best first. Of those that are about as good, the plainest is the
/// refutation.
TwoLines plainest_lines(const History& history, Move played, const analysis::Line& best,
                        std::span<const analysis::Line> replies, const Searcher& searcher);

}  // namespace blindspot::explain
