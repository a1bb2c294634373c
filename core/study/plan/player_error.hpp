#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/review/move_review.hpp"
#include "core/study/plan/cause.hpp"

namespace blindspot::study {

/// What a plan and a drill keep of one marked move.
struct PlayerError {
  /// `move` must have a `why` and peers. `history` is the game up to it.
  PlayerError(std::size_t game_number, const History& history, const review::MoveReview& move);

  bool has_cause(Cause cause) const;

  std::size_t game;  ///< as numbered by whoever added it
  std::size_t ply;
  Move played;
  Puzzle better;                   ///< the better line, as far as it is forced, after all moves that can be repeated
  std::vector<Move> refutation;    ///< likewise; empty unless it mates or wins material
  std::vector<Cause> causes;       ///< its own, and then the habits
  double loss;                     ///< Win% points
  double miss_chance;              ///< of the better move, among peers
  double miss_chance_if_stronger;  ///< the same, among players rated 300 higher
  double mistake_chance;           ///< that a peer goes wrong there at all
  bool is_serious;                 ///< more than an inaccuracy
  bool was_lost;                   ///< even with the better move
  bool loses_queen;
  std::optional<Glyph> glyph;
  review::MoveTime time;
  std::shared_ptr<const explain::Explanation> why;  ///< shared with the plan's examples and the cards
};

/// The part of a line that a solver has to find: all of a short mate or a gain, and else the first move.
std::vector<Move> moves_to_find(const explain::Outcome& outcome);

}  // namespace blindspot::study
