#include "plugin/api/search_memory.hpp"

#include <algorithm>
#include <cstddef>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/san.hpp"
#include "core/explain/reason.hpp"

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

std::optional<SearchMemory::LastMove> SearchMemory::judge_last_move(const History& history,
                                                                    analysis::Iterations iterations) const {
  for (const Entry& entry : entries_) {
    const auto move = move_from(entry.position, history);
    if (!move || move->is_null()) continue;
    const int depth = std::min(entry.iterations.back().depth,
                               iterations.empty() ? entry.iterations.back().depth : iterations.back().depth);
    const analysis::Iteration& before = analysis::up_to_depth(entry.iterations, depth).back();
    const analysis::Score ended = history.current().in_check() ? analysis::Score::mate_in(0) : analysis::Score();
    const analysis::Score after =
        iterations.empty() ? ended : analysis::up_to_depth(iterations, depth).back().best().score;
    const bool was_best = *move == entry.iterations.back().best().move();
    LastMove last{to_san(entry.position, *move), was_best,
                  was_best ? std::nullopt : analysis::judge(*move, before, after, depth)};
    if (last.judgement < analysis::Judgement::Mistake) return last;
    History step(entry.position);
    last.reason = explain::what_is_missed(history.plies() > 0 ? history.first(history.plies() - 1) : step,
                                          entry.iterations.back().best());
    step.play(*move);
    if (last.reason.empty() && !iterations.empty())
      last.reason = explain::what_is_allowed(step, iterations.back().best());
    return last;
  }
  return std::nullopt;
}

}  // namespace blindspot::api
