#pragma once

#include <cstddef>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/player.hpp"
#include "core/human/policy.hpp"
#include "core/study/repertoire/likely_moves.hpp"
#include "core/study/repertoire/opening_record.hpp"
#include "core/study/repertoire/repertoire.hpp"

namespace blindspot::study {

/// How often a second choice is taken to be played, beside the main move.
inline constexpr double kSecondChoice = 0.5;

/// The people whom a player meets with one colour.
struct Opposition {
  const OpeningRecord& record;  ///< of the player's own games
  const human::Policy& crowd;
  Player player;

  /// What they play, by the human model and by those games. Every legal move, likeliest first.
  std::vector<LikelyMove> replies(const History& history) const;
};

/// A reply to which a repertoire has no answer.
struct Gap {
  History history;        ///< with the reply
  double chance = 0;      ///< to meet it in a game with that colour
  std::size_t games = 0;  ///< in which it was met
};

struct Coverage {
  static constexpr std::size_t kMoves = 8;

  /// For each move up to the eighth, the share of games in which the repertoire still has it.
  std::vector<double> shares;
  std::vector<Gap> gaps;  ///< the likeliest first
};

/// The repertoire is pruned.
Coverage coverage_of(const Repertoire& repertoire, const Opposition& opposition);

}  // namespace blindspot::study
