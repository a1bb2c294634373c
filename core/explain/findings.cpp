#include "core/explain/findings.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/contrast.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/trial.hpp"

namespace blindspot::explain {
namespace {

using Lead = Explanation::Lead;

double loss_of(const Comparison& moves) { return analysis::drop(moves.better.score, -moves.refutation.score); }
Stake stake_of(const Continuation& line, const Comparison& moves) { return {line.us(), line.score, loss_of(moves)}; }

/// Whether the idea is so plainly the reason that no search need look for another.
bool settles_it(const std::optional<Reason>& reason, const Outcome& outcome) {
  return reason && reason->share >= kWholeReason && is_concrete(reason->idea) && outcome.kind != Outcome::Kind::None &&
         outcome.gain != 1;
}

/// Where several replies do the damage, forbidding one shows nothing. But if the move played is worse than a pass, or
/// than the same man on another square, it is still what lets them in.
std::optional<Reason> invited_reply(const Comparison& moves, const Stake& stake, const Searcher& searcher) {
  const PlayedMove& played = moves.played;
  const PlayedMove& better = moves.better.first();
  for (const Proposal& proposal : punishments_in(moves)) {
    const Idea& idea = proposal.idea;
    if (!is_evident(idea.id) || is_modest(idea)) continue;
    const bool hits_the_man =
        std::any_of(idea.men.begin(), idea.men.end(), [&](Man man) { return man.square == played.to(); });
    const bool is_another_square = better.from() == played.from() || (played.victim && better.to() == played.to());
    if (is_another_square && hits_the_man) return Reason{idea, kWholeReason};
    const double share = played.victim ? 0 : share_of_loss(instead_of_the_move(moves), stake, searcher);
    return share >= kLeastReason ? std::optional(Reason{idea, std::min(share, kWholeReason - 0.1)}) : std::nullopt;
  }
  return std::nullopt;
}

/// The share of the loss, and between equal shares how much a player can do with the idea. `gain` is its line's.
double weight_of(const std::optional<Reason>& reason, int gain = 0) {
  if (!reason) return 0;
  const Idea& idea = reason->idea;
  if (idea.id == IdeaId::WrongPiece) return kLeastReason / 2;  // what the two captures lead to says more
  const double use = is_concrete(idea) ? (gain == 1 ? 0.3 : 0.5) : idea.takes ? 0.15 : is_modest(idea) ? -0.2 : 0;
  return std::min(reason->share, kWholeReason) + use;
}

Lead lead_of(const Findings& found, const TwoLines& lines) {
  constexpr double kEdge = 0.05;
  const bool favours_better = lines.better.kind != Outcome::Kind::None && !lines.favours_refutation();
  // Of two ideas that win nothing, a player learns more from the one that was allowed.
  const bool is_plain = found.refutation && found.better && !is_concrete(found.better->idea);
  const std::array<std::pair<double, Lead>, 4> weights{{
      {kEdge, Lead::None},
      {weight_of(found.flaw) + (found.flaw ? kEdge : 0), Lead::Flaw},
      {weight_of(found.refutation, lines.refutation.gain) + (is_plain ? 2 * kEdge : 0), Lead::Refutation},
      {weight_of(found.better, lines.better.gain) + (found.better && favours_better ? kEdge : 0), Lead::Better},
  }};
  return std::max_element(weights.begin(), weights.end(), [](auto a, auto b) { return a.first < b.first; })->second;
}

}  // namespace

Findings findings_on(Move played, Continuation& better, Continuation& refutation, const TwoLines& lines,
                     const Searcher& searcher) {
  const Comparison moves{better, refutation, {better.start(), played}};
  Findings found;
  bool is_settled = false;
  const auto try_line = [&](Continuation& line, auto proposals_in, std::optional<Reason>& reason) {
    const Searcher engine = searcher.only_if(!is_settled);
    look_beside(line, engine);
    reason = best_reason(proposals_in(moves), stake_of(line, moves), engine);
    is_settled = is_settled || settles_it(reason, line.outcome);
  };
  if (lines.favours_refutation()) try_line(refutation, punishments_in, found.refutation);
  try_line(better, chances_in, found.better);
  if (!lines.favours_refutation()) try_line(refutation, punishments_in, found.refutation);
  if (!is_settled) {
    found.flaw = best_reason(concessions_in(moves), stake_of(refutation, moves), searcher);
    if (!found.refutation) found.refutation = invited_reply(moves, stake_of(refutation, moves), searcher);
  }
  found.lead = lead_of(found, lines);
  return found;
}

bool holds_against(Move expected, const Comparison& moves, const Searcher& searcher) {
  constexpr double kAll = 0.85;  // of the loss
  const PlayedMove& played = moves.played;
  const PlayedMove reply(played.after, expected);
  const std::vector<Man> attacked = hanging_men(played.after);
  const bool saves_a_man =
      !attacked.empty() && attacked[0].square == reply.from() && played.reach().contains(reply.from());
  if (expected.to() == moves.refutation.first().to() || !(reply.victim || saves_a_man || played.checks)) return false;
  // In a position that was lost before, a short search cannot tell one loss from another.
  const Stake stake = stake_of(moves.refutation, moves);
  if (stake.loss < analysis::kMistakeDrop) return false;
  const Trial trial = forbidding(moves.refutation.history, [&](Move move) { return move != expected; });
  return share_of_loss(trial, stake, searcher) >= kAll;
}

}  // namespace blindspot::explain
