#pragma once

#include <optional>

#include "core/chess/move.hpp"
#include "core/explain/continuation.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/ideas/proposal.hpp"
#include "core/explain/reason.hpp"
#include "core/explain/searcher.hpp"
#include "core/explain/two_lines.hpp"

namespace blindspot::explain {

/// What the trials of a move have shown: the best idea of each kind that holds, and which of them leads.
struct Findings {
  std::optional<Reason> flaw;
  std::optional<Reason> refutation;
  std::optional<Reason> better;
  Explanation::Lead lead = Explanation::Lead::None;
};

/// The continuations are those of `lines`, and gain what the searches beside them show.
Findings findings_on(Move played, Continuation& better, Continuation& refutation, const TwoLines& lines,
                     const Searcher& searcher);

/// Whether the move played seems to force the expected reply, and would have cost nothing against it.
bool holds_against(Move expected, const Comparison& moves, const Searcher& searcher);

}  // namespace blindspot::explain
