#include "core/explain/reason.hpp"

#include "core/explain/ideas/defence.hpp"

namespace blindspot::explain {

std::optional<Reason> best_reason(std::span<const Proposal> proposals, const Stake& stake, const Searcher& searcher) {
  constexpr double kNoise = 0.2;  // of a share
  std::optional<Reason> best;
  for (const auto& [idea, trial] : proposals) {
    const double share = share_of_loss(trial, stake, searcher);
    if (share >= (best ? best->share + kNoise : kLeastReason)) best = {idea, share};
    if (best && best->share >= kWholeReason) break;
  }
  return best;
}

std::optional<Idea> evident_aim(const Continuation& line, std::span<const Proposal> proposals) {
  for (const Proposal& proposal : proposals) {
    if (is_evident(proposal.idea.id) && proposal.idea.ply == 0) return proposal.idea;
  }
  return modest_aim_of(line);
}

}  // namespace blindspot::explain
