#include "core/analysis/draw_claims.hpp"

#include <algorithm>

#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"

namespace blindspot::analysis {

bool completes_fifty_moves(const Position& position) {
  return position.halfmove_clock() > 0 && fifty_move_count(position) == 0 && !is_checkmate(position);
}

bool allows_claim(const History& history) {
  return completes_fifty_moves(history.current()) || history.recent().occurrences() >= 3;
}

History played_on(const History& history) {
  if (history.current().halfmove_clock() < kFiftyMoves) return history;
  const History since = history.last(fifty_move_count(history.current()));
  History afresh(since.start().with_halfmove_clock(fifty_move_count(since.start())), history.variant());
  for (const Move move : since.moves()) afresh.play(move);
  return afresh;
}

std::vector<Position> repeated_positions(const History& history) {
  const std::vector<Position> positions = history.recent().positions();
  std::vector<Position> repeated;
  for (auto at = positions.begin(); at != positions.end(); ++at) {
    if (std::any_of(positions.begin(), at, [&](const Position& earlier) { return earlier.repeats(*at); }))
      repeated.push_back(*at);
  }
  return repeated;
}

}  // namespace blindspot::analysis
