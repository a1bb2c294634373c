#include "core/tactics/position_context.hpp"

#include <cstddef>

namespace blindspot::tactics {

PositionContext::PositionContext(const History& history)
    : position(history.current()), us(position.turn()), tactics(position) {
  const History fresh = history.last(recent.size());
  positions = fresh.positions();
  for (std::size_t i = 0; i < fresh.plies(); ++i) {
    const Move move = fresh.moves()[i];
    if (move.is_null()) continue;
    recent[fresh.plies() - 1 - i] = {move.from(), move.destination(), positions[i].board().role_on(move.from()),
                                     positions[i].victim(move), true};
  }
  newly_threatened = tactics.threats[!us].winnable;
  if (recent[0].known) newly_threatened -= Tactics(positions[positions.size() - 2]).threats[!us].winnable;
}

}  // namespace blindspot::tactics
