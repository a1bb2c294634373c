#pragma once

#include "core/chess/history.hpp"
#include "core/learn/dataset.hpp"

namespace blindspot {

/// How many moves on each side of a position a model sees.
struct MoveWindow {
  static constexpr std::uint8_t kWidest = 8;
  std::uint8_t before = 1;
  std::uint8_t after = 3;
};

/// Goren's ALL set for each move: piece, both squares, capture, captured piece and check. The moves before are those
/// played, newest first; the moves after are `line`, which must never be what the person went on to play.
/// Squares are seen from the side to move, so that both colours share what is learnt.
void add_raw_moves(const History& history, std::span<const Move> line, MoveWindow window, Features& features);

}  // namespace blindspot
