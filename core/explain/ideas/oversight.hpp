#pragma once

#include <optional>

#include "core/explain/idea.hpp"
#include "core/explain/ideas/proposal.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::explain {

/// What the player did that lets the refutation's idea work. It may make one short search, to see whether the
/// refutation was threatened before.
std::optional<Idea> oversight_in(const Comparison& moves, const Idea& punishment, const Searcher& searcher);

/// What drew the player to the move, if a coach would warn of it: a pawn, a check, or the wrong one of two captures.
std::optional<Idea> temptation_in(const Comparison& moves);

}  // namespace blindspot::explain
