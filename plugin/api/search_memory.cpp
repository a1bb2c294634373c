#include "plugin/api/search_memory.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/analysis/move_labels.hpp"
#include "core/analysis/only_move.hpp"
#include "core/analysis/proofs.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::api {
namespace {

/// Some hosts send bare FENs. Then the move is whichever one leads from `before` to the current position.
std::optional<Move> move_from(const Position& before, const History& history) {
  if (history.plies() > 0)
    return history.last(1).start().repeats(before) ? std::optional(history.moves().back()) : std::nullopt;
  for (const Move move : legal_moves(before)) {
    if (before.after(move).repeats(history.current())) return move;
  }
  return std::nullopt;
}

}  // namespace

void SearchMemory::remember(const Position& position, analysis::Iterations iterations) {
  constexpr std::size_t kMostEntries = 500;
  if (iterations.empty()) return;
  const auto known = std::find_if(entries_.begin(), entries_.end(),
                                  [&](const Entry& entry) { return entry.position.repeats(position); });
  if (known != entries_.end()) {
    if (known->iterations.back().depth > iterations.back().depth) return;
    entries_.erase(known);
  }
  entries_.push_front({position, {iterations.begin(), iterations.end()}});
  if (entries_.size() > kMostEntries) entries_.pop_back();
}

std::optional<review::MoveReview> SearchMemory::review_last_move(const History& history,
                                                                 analysis::Iterations iterations,
                                                                 analysis::OnlyMoveRule rule,
                                                                 analysis::MateLimits mate_limits) const {
  for (const Entry& entry : entries_) {
    const auto move = move_from(entry.position, history);
    if (!move || move->is_null()) continue;
    const analysis::Iteration& deepest = entry.iterations.back();
    const int depth = iterations.empty() ? deepest.depth : std::min(deepest.depth, iterations.back().depth);
    review::SearchedMove searched{
        history.plies() > 0 ? history.first(history.plies() - 1) : History(entry.position, history.variant()), *move};
    // The host has been told that this move is best, which a shallower iteration must not take back.
    const analysis::Iteration before = analysis::with_proofs(
        searched.history,
        *move == deepest.best().move() ? deepest : analysis::up_to_depth(entry.iterations, depth).back(), {}, nullptr);
    // Where every line is mated, there is no better move to name.
    if (before.best().score.is_mated() && !deepest.best().score.is_mated()) return std::nullopt;
    searched.before = {&before, 1};
    if (!iterations.empty())
      searched.replies =
          analysis::with_proofs(history, analysis::up_to_depth(iterations, depth).back(), {}, nullptr).lines;
    searched.score_after =
        analysis::score_by_the_rules(history, iterations.empty() ? nullptr : searched.replies.data());
    if (!iterations.empty()) searched.replies[0].score = searched.score_after;
    searched.labels = analysis::label_move(searched.history, *move, before, searched.score_after,
                                           {.limits = {depth}, .only_move = rule}, mate_limits);
    return review::review_move(std::move(searched), {});
  }
  return std::nullopt;
}

}  // namespace blindspot::api
