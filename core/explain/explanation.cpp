#include "core/explain/explanation.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "core/chess/legal_moves.hpp"
#include "core/explain/continuation.hpp"
#include "core/explain/findings.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/proposal.hpp"
#include "core/explain/reason.hpp"
#include "core/explain/told_ideas.hpp"
#include "core/explain/two_lines.hpp"

namespace blindspot::explain {
namespace {

using Lead = Explanation::Lead;

/// Where the score is far below the material that a tactic wins, the other side has play for it, or a better defence.
void drop_doubtful_gain(ExplainedLine& line, analysis::Score score) {
  constexpr int kSlack = 150;  // centipawns
  if (!line.idea || topic_of(line.idea->id) == Topic::Capture || line.idea->id == IdeaId::Combination) return;
  const int lead = material_lead(line.line.end(), line.line.start.turn());
  if (lead >= 2 && score.clamped() < 100 * std::min(lead, 3) - kSlack) line.idea->gain.reset();
}

Explanation explanation_of(const History& history, Move played, const analysis::Line& best, const TwoLines& lines,
                           std::optional<Move> expected, const Searcher& searcher) {
  Explanation why{.kind = lines.kind,
                  .played = played,
                  .refutation = {lines.refutation},
                  .better = {lines.better},
                  .before = best.score,
                  .after = -lines.answer.score};
  Continuation better(history, best, lines.better);
  if (lines.refutation.line.moves.empty()) {
    // The move itself makes the draw.
    if (lines.refutation.kind == Outcome::Kind::Draw) why.flaw = draw_by(lines.refutation.line);
    why.better.idea = evident_aim(better, ideas_in(better));
    why.lead = why.flaw ? Lead::Flaw : why.better.wins() && why.better.idea ? Lead::Better : Lead::None;
    return why;
  }
  Continuation refutation(history.after(played), lines.answer, lines.refutation);
  const Findings found = findings_on(played, better, refutation, lines, searcher);
  const Comparison moves{better, refutation, {history.current(), played}};
  ToldIdeas told = ideas_to_tell(moves, found, searcher);
  why.lead = found.lead;
  why.flaw = std::move(told.flaw);
  why.refutation.idea = std::move(told.refutation);
  why.better.idea = std::move(told.better);
  drop_doubtful_gain(why.refutation, lines.answer.score);
  drop_doubtful_gain(why.better, best.score);
  if (expected && why.lead == Lead::Refutation && holds_against(*expected, moves, searcher)) why.expected = expected;
  return why;
}

}  // namespace

const Idea* Explanation::reason() const {
  const std::optional<Idea>& idea = lead == Lead::Flaw         ? flaw
                                    : lead == Lead::Refutation ? refutation.idea
                                                               : better.idea;
  return lead != Lead::None && idea ? &*idea : nullptr;
}

std::string_view Explanation::motif() const {
  return (lead == Lead::Better || !refutation.wins() ? better : refutation).tactic.theme;
}

std::vector<Move> Explanation::threat() const {
  const bool was_there = flaw && (flaw->id == IdeaId::IgnoredThreat || flaw->id == IdeaId::LeftHanging);
  if (!was_there || position().in_check()) return {};
  const Move first = refutation.line.moves[0];
  const bool is_the_threat = flaw->id == IdeaId::IgnoredThreat || first.victim_square() == flaw->men[0].square;
  return is_the_threat && is_legal(position().after(Move()), first) ? std::vector{first} : std::vector<Move>();
}

std::string_view name(Explanation::Kind kind) {
  constexpr std::array<std::string_view, 7> kNames{"allows-mate", "misses-mate", "loses-material", "misses-material",
                                                   "allows-draw", "misses-draw", "positional"};
  return kNames[static_cast<std::size_t>(kind)];
}

Explanation explain_line(const History& history, const analysis::Line& line, const analysis::Line& best,
                         const Searcher& searcher) {
  const analysis::Line answer{-line.score, {line.pv.begin() + 1, line.pv.end()}};
  return explanation_of(history, line.move(), best, two_lines(history, line.move(), best, answer, searcher), {},
                        searcher);
}

Explanation explain_move(const History& history, Move played, const analysis::Line& best,
                         std::span<const analysis::Line> replies, const Searcher& searcher,
                         std::optional<Move> expected) {
  return explanation_of(history, played, best, plainest_lines(history, played, best, replies, searcher), expected,
                        searcher);
}

}  // namespace blindspot::explain
