#pragma once

#include <optional>
#include <span>

#include "core/explain/continuation.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/ideas/proposal.hpp"
#include "core/explain/searcher.hpp"
#include "core/explain/trial.hpp"

// The second step: which of the proposed ideas holds.
namespace blindspot::explain {

/// An idea that has stood its trial.
struct Reason {
  Idea idea;
  double share;  ///< of the loss
};

/// The idea that accounts for most of the loss, if any accounts for enough. The trials stop at the first that accounts
/// for all of it.
std::optional<Reason> best_reason(std::span<const Proposal> proposals, const Stake& stake, const Searcher& searcher);

/// What the line's first move can be seen to do, for when no trial has told why it is good.
std::optional<Idea> evident_aim(const Continuation& line, std::span<const Proposal> proposals);

}  // namespace blindspot::explain
