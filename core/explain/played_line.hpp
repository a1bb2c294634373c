#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::explain {

enum class Ending : std::uint8_t {
  Quiet,
  Mate,
  Stalemate,
  Perpetual,
  Repetition,
  FiftyMoves,
  DeadPosition,
  TheoreticalDraw
};

/// A line that runs to its point: mate, a draw, or a quiet position in which what was won is kept.
struct PlayedLine {
  Position start;
  std::vector<Move> moves;
  Ending ending = Ending::Quiet;

  Position after(std::size_t plies) const;
  Position end() const { return after(moves.size()); }
  bool is_draw() const { return ending != Ending::Quiet && ending != Ending::Mate; }
  /// Whether the side that starts the line gives the mate.
  bool mates() const { return ending == Ending::Mate && moves.size() % 2 == 1; }
};

/// In pawns.
inline int material_lead(const Position& position, Color side) {
  return position.board().material(side) - position.board().material(!side);
}

struct LineGoal {
  /// The lead in material of the side to move that counts as neither gain nor loss.
  int even_lead = 0;
  /// Whether a draw would be the point of the line.
  bool draw_matters = false;
  /// It answers a move that is being explained, which may itself have made the draw.
  bool is_reply = false;
  /// A line that nobody will see is not worth correcting.
  bool is_shown = true;
};

/// Whether the position is dead, or a draw can be claimed. A move from it then achieves nothing by drawing.
bool is_drawn_already(const History& history);

/// Cuts an engine's line at its point, or plays it on until it gets there. Material counts only if it falls against the
/// best defence, and a pawn becomes a queen wherever that does as well. The line is empty if the game is over,
/// or if it is drawn already and that matters.
PlayedLine play_out(const History& history, const analysis::Line& line, LineGoal goal, const Searcher& searcher);

}  // namespace blindspot::explain
