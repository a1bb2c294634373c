#include "core/analysis/mate_proof.hpp"

#include <algorithm>
#include <array>

#include "core/analysis/draw_claims.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

namespace blindspot::analysis {
namespace {

class MateSearch {
 public:
  explicit MateSearch(const History& history) : repeated_(repeated_positions(history)) {}

  std::optional<Line> shortest(const Position& position) {
    for (int moves = 1; moves <= kLongestProvedMate; ++moves) {
      if (const auto first = mate_within(position, moves)) return played_out(position, *first, moves);
    }
    return std::nullopt;
  }

  std::optional<Line> starting_with(const Position& position, Move first) {
    for (int moves = 1; moves <= kLongestProvedMate; ++moves) {
      if (is_mated_within(position.after(first), moves - 1)) return played_out(position, first, moves);
    }
    return std::nullopt;
  }

 private:
  bool is_claimable(const Position& position) const {
    return completes_fifty_moves(position) ||
           std::any_of(repeated_.begin(), repeated_.end(), [&](const Position& old) { return old.repeats(position); });
  }

  std::optional<Move> mate_within(const Position& position, int moves) {
    if (moves == 1) return mating_move(position);
    for (const Move move : legal_moves(position)) {
      if (is_mated_within(position.after(move), moves - 1)) return move;
    }
    return std::nullopt;
  }

  /// For the side to move. `moves` are the opponent's.
  bool is_mated_within(const Position& position, int moves) {
    if (moves == 0 || is_claimable(position)) return is_checkmate(position);
    const auto escapes = [&](Move reply) {
      const Position next = position.after(reply);
      return is_claimable(next) || !mate_within(next, moves);
    };
    // One reply mostly answers nearly every try.
    Move& killer = killers_[moves];
    if (!killer.is_null() && is_legal(position, killer) && escapes(killer)) return false;

    std::vector<Move> replies = legal_moves(position);
    if (replies.empty()) return position.in_check();
    // A check leaves the attacker few moves, so it is the cheapest reply to try.
    if (moves > 1)
      std::stable_partition(replies.begin(), replies.end(),
                            [&](Move reply) { return position.after(reply).in_check(); });
    const auto escape = std::find_if(replies.begin(), replies.end(), escapes);
    if (escape != replies.end()) killer = *escape;
    return escape == replies.end();
  }

  /// `first` mates in exactly so many moves.
  Line played_out(const Position& position, Move first, int moves) {
    const Position next = position.after(first);
    for (const Move reply : legal_moves(next)) {
      Line rest = *shortest(next.after(reply));
      if (rest.score != Score::mate_in(moves - 1)) continue;
      rest.pv.insert(rest.pv.begin(), {first, reply});
      return {Score::mate_in(moves), rest.pv};
    }
    return {Score::mate_in(1), {first}};
  }

  std::vector<Position> repeated_;
  std::array<Move, kLongestProvedMate> killers_{};
};

}  // namespace

std::optional<Line> shortest_mate(const History& history) { return MateSearch(history).shortest(history.current()); }

std::vector<Line> short_mates(const History& history) {
  MateSearch search(history);
  std::vector<Line> lines;
  if (!search.shortest(history.current())) return lines;
  for (const Move move : legal_moves(history.current())) {
    if (auto line = search.starting_with(history.current(), move)) lines.push_back(*line);
  }
  std::stable_sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) { return a.score > b.score; });
  return lines;
}

std::optional<Line> mate_after(const History& history, Move move) {
  const History next = history.after(move);
  const auto mate = allows_claim(next) ? std::nullopt : shortest_mate(next);
  return mate ? std::optional(after_move(move, *mate)) : std::nullopt;
}

std::optional<Line> refuted_by_mate(const History& history, Move move) {
  auto mate = mate_after(history, move);
  const std::vector<Move> moves = legal_moves(history.current());
  const auto is_safe = [&](Move other) { return !mate_after(history, other); };
  return mate && std::any_of(moves.begin(), moves.end(), is_safe) ? mate : std::nullopt;
}

}  // namespace blindspot::analysis
