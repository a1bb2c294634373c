#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/explain/outcome.hpp"
#include "core/explain/searcher.hpp"
#include "core/tactics/playout.hpp"

namespace blindspot::explain {

using tactics::PlayedMove;

/// An engine's line, as the detectors of ideas read it. "We" are the side that starts it.
struct Continuation {
  /// The line or its outcome must have a move.
  Continuation(History game, const analysis::Line& line, Outcome result);

  History history;        ///< up to the first move
  analysis::Score score;  ///< ours
  Outcome outcome;
  /// The outcome's line, and the engine's beyond it as far as they agree. Never empty.
  std::vector<PlayedMove> moves;
  /// What we would win if the first move were answered by a pass. Absent if nothing, or if nobody has looked.
  std::optional<Outcome> threat;
  /// What we would win if the first move's capture were taken back, where the line does not take it back.
  std::optional<Outcome> if_taken_back;

  Color us() const { return start().turn(); }
  const Position& start() const { return history.current(); }
  const PlayedMove& first() const { return moves.front(); }
  /// Null beyond the end.
  const PlayedMove* at(std::size_t ply) const { return ply < moves.size() ? &moves[ply] : nullptr; }
  /// The position after so many plies, or at the end.
  const Position& after(std::size_t plies) const;
  /// The plies of our moves among the first `plies`.
  std::vector<std::size_t> our_plies(std::size_t plies) const;
  /// The same, but only those that the user is shown, which a sentence may name.
  std::vector<std::size_t> shown_plies(std::size_t plies) const;
  /// Where the man that stands on `square` after `from` plies stands after `to`; absent if it has been taken.
  std::optional<Square> follow(Square square, std::size_t from, std::size_t to) const;
  /// Whether the move at `ply` is answered by taking the man that made it.
  bool is_taken_at_once(std::size_t ply) const;
  /// Whether that man stays, or is taken only at a loss. Otherwise the move is a trade or a sacrifice, and what the man
  /// attacks is beside the point.
  bool stands(std::size_t ply) const;
  /// The plies of the first move and the captures that follow on its square, and the pawns that we gain by them.
  std::size_t plies_of_trades() const;
  int gain_by_trades() const;
};

/// The opponent's move that led to the position; absent at the start of a game and after a pass.
std::optional<PlayedMove> last_move_of(const History& history);

/// What the side that is not to move would mate with or win, if the side to move passed. `score` is that side's now.
std::optional<Outcome> threat_in(const History& history, analysis::Score score, const Searcher& searcher);

/// Searches the moves that the line does not show: a pass, and a recapture. An outcome that speaks for itself needs
/// none.
void look_beside(Continuation& line, const Searcher& searcher);

}  // namespace blindspot::explain
