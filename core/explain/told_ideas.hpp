#pragma once

#include <optional>

#include "core/explain/findings.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/ideas/proposal.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::explain {

/// The idea that leads, and those that are worth saying beside it.
struct ToldIdeas {
  std::optional<Idea> flaw;
  std::optional<Idea> refutation;
  std::optional<Idea> better;
};

ToldIdeas ideas_to_tell(const Comparison& moves, const Findings& found, const Searcher& searcher);

}  // namespace blindspot::explain
