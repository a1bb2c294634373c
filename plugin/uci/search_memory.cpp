#include "plugin/uci/search_memory.hpp"

#include "core/chess/legal_moves.hpp"
#include "core/chess/san.hpp"
#include "core/puzzles/reason.hpp"

namespace blindspot {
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

void SearchMemory::remember(const Position& position, Trace trace) {
  constexpr std::size_t kMostEntries = 500;
  if (trace.empty()) return;
  const auto known = std::find_if(entries_.begin(), entries_.end(),
                                  [&](const Entry& entry) { return entry.position.repeats(position); });
  if (known != entries_.end()) {
    if (known->trace.back().depth > trace.back().depth) return;
    entries_.erase(known);
  }
  entries_.push_front({position, {trace.begin(), trace.end()}});
  if (entries_.size() > kMostEntries) entries_.pop_back();
}

std::optional<SearchMemory::LastMove> SearchMemory::judge_last_move(const History& history, Trace trace) const {
  for (const Entry& entry : entries_) {
    const auto move = move_from(entry.position, history);
    if (!move || move->is_null()) continue;
    const int depth = std::min(entry.trace.back().depth, trace.empty() ? entry.trace.back().depth : trace.back().depth);
    const Iteration& before = up_to_depth(entry.trace, depth).back();
    const Score ended = history.current().in_check() ? Score::mate_in(0) : Score();
    const Score after = trace.empty() ? ended : up_to_depth(trace, depth).back().best().score;
    const bool was_best = *move == entry.trace.back().best().move();
    LastMove last{to_san(entry.position, *move), was_best,
                  was_best ? std::nullopt : judge(*move, before, after, depth)};
    if (last.judgement < Judgement::Mistake) return last;
    History step(entry.position);
    last.reason =
        what_is_missed(history.plies() > 0 ? history.first(history.plies() - 1) : step, entry.trace.back().best());
    step.play(*move);
    if (last.reason.empty() && !trace.empty()) last.reason = what_is_allowed(step, trace.back().best());
    return last;
  }
  return std::nullopt;
}

}  // namespace blindspot
