#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "core/chess/piece.hpp"
#include "core/explain/idea.hpp"
#include "core/study/plan/estimate.hpp"

// How a cause comes about in one player's games. Their advice and their target follow from it.
namespace blindspot::study {

/// A share of the initial time, to be left after a move.
struct ClockMark {
  int move = 0;
  double share = 0;
};

/// Of the games in which the clock cost points. Shares are of the initial time, and all figures are medians.
struct ClockSymptoms {
  std::size_t games = 0;
  std::optional<ClockMark> behind;  ///< the first of the usual marks that they miss
  double share_there = 0;
  double longest_think = 0;
  int moves = 0;
};

struct Symptoms {
  Symptoms() = default;
  Symptoms(Cause cause, const Ledger::Accounts& accounts);

  std::size_t errors = 0;
  std::size_t queens = 0;  ///< lost by them
  /// What each move did wrong or, where it missed something, what that was.
  std::map<explain::IdeaId, std::size_t> ideas;
  std::map<Cause, std::size_t> causes;     ///< of a habit's errors
  std::map<Role, std::size_t> key_pieces;  ///< that make the move which was allowed or missed
  std::size_t hasty = 0;
  /// The middle half of the errors lies between these moves.
  int first_move = 0;
  int last_move = 0;
  /// Medians, in seconds.
  std::optional<double> spent;
  std::optional<double> usual;
  ClockSymptoms clock;
};

/// At most so many times in so many games.
struct PlanTarget {
  std::size_t most = 0;
  std::size_t games = 0;
  std::size_t usual = 0;           ///< at the player's rate so far
  std::optional<ClockMark> clock;  ///< it counts the games that miss this mark, in place of the losses

  std::size_t times_in(Cause cause, Entries entries) const;
};

PlanTarget target_for(const CauseCost& cost, const Symptoms& symptoms, Entries entries);

}  // namespace blindspot::study
