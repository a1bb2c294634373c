#include "core/explain/explained_line.hpp"

#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/continuation.hpp"
#include "core/explain/ideas/defence.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/proposal.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/reason.hpp"
#include "core/explain/trial.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {
namespace {

Continuation continuation_of(const History& history, const analysis::Line& best, const Searcher& searcher) {
  const LineGoal goal{.draw_matters = !is_drawn_already(history)};
  Continuation line(history, best, outcome_of(history, best, history.current(), goal, searcher));
  look_beside(line, searcher);
  return line;
}

std::optional<Danger> danger_to(const Continuation& line, const Searcher& searcher) {
  const auto threat = threat_in(line.history, -line.score, searcher);
  if (!threat) return plain_danger(line.start());
  return Danger{threat->line.moves[0], threat->kind == Outcome::Kind::Mate, threat->victim};
}

ExplainedLine explained(const Continuation& line, const Searcher& searcher) {
  const std::vector<Proposal> proposals = ideas_in(line);
  const auto reason = best_reason(proposals, {line.us(), line.score, analysis::kMistakeDrop}, searcher);
  if (reason && is_concrete(reason->idea)) return {line.outcome, reason->idea};
  const auto danger = danger_to(line, searcher);
  if (auto defence = danger ? defence_in(line, *danger) : std::nullopt) return {line.outcome, std::move(defence)};
  return {line.outcome, reason ? reason->idea : evident_aim(line, proposals)};
}

}  // namespace

ExplainedLine explain_best(const History& history, const analysis::Line& best, const Searcher& searcher) {
  const Continuation line = continuation_of(history, best, searcher);
  return explained(line, searcher);
}

std::optional<ExplainedLine> explain_sacrifice(const History& history, const analysis::Line& best,
                                               const Searcher& searcher) {
  constexpr int kLeastGiven = 2;  // pawns
  constexpr int kHolding = -50;   // centipawns
  const Position& position = history.current();
  const Move move = best.move();
  if (tactics::exchange_value(position, move) > -kLeastGiven || move.promotion() || best.score.clamped() < kHolding)
    return std::nullopt;
  const Position after = position.after(move);
  if (legal_moves(after, ~Bitboard(), move.to()).empty()) return std::nullopt;
  const auto takers = after.board().attackers(move.to(), after.turn());
  if (!takers.several() && pinned_to(after.board(), takers.first())) return std::nullopt;
  // The short search that chose it may have been wrong.
  constexpr int kDepth = 11;
  const auto deeper = searcher.best_line(history, kDepth);
  if (!deeper || deeper->move() != move) return std::nullopt;
  const Continuation line = continuation_of(history, *deeper, searcher);
  const Trial trial = forbidding(history, [&](Move other) { return other == move; });
  const bool is_needed =
      share_of_loss(trial, {line.us(), line.score, analysis::kMistakeDrop}, searcher) >= kWholeReason;
  if (!is_needed && line.outcome.kind != Outcome::Kind::Mate) return std::nullopt;
  ExplainedLine sacrifice = explained(line, searcher);
  const bool has_a_point =
      sacrifice.idea && (is_concrete(*sacrifice.idea) || topic_of(sacrifice.idea->id) == Topic::King);

  return has_a_point && topic_of(sacrifice.idea->id) != Topic::Capture ? std::optional(std::move(sacrifice))
                                                                       : std::nullopt;
}

}  // namespace blindspot::explain
