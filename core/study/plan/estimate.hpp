#pragma once

#include <cstddef>
#include <span>

#include "core/study/plan/ledger.hpp"
#include "core/study/plan/peer_costs.hpp"

// What each cause truly costs a player, as far as their games can tell. Points are game points in 100 games.
namespace blindspot::study {

using Entries = std::span<const Ledger::Entry>;

/// The peers, in games that are searched as deeply as the player's.
struct Yardstick {
  const PeerCosts& peers;
  int depth;
};

/// What was seen of one cause.
struct CostTally {
  CostTally(Cause cause, Entries entries, const Yardstick& yardstick);

  double variance() const;
  /// On square roots, whose spread is nearly normal even for a few large losses.
  double z() const;

  std::size_t games = 0;  ///< that could show it
  std::size_t times = 0;
  double cost = 0;
  double peers = 0;
  double dispersion = 0;  ///< the variance of `cost` over its mean
};

struct CauseCost {
  Cause cause{};
  std::size_t games = 0;  ///< that could show it
  std::size_t times = 0;
  double cost = 0;
  double peers = 0;
  double excess = 0;                 ///< the cost less the peers', shrunk towards what is usual
  double z = 0;                      ///< standard deviations from the peers
  double excess_variance = 0;        ///< what doubt is left about the excess
  bool shows_in_only_moves = false;  ///< the player misses too many of those that belong to it

  /// Whether luck is unlikely to explain so much more than the peers', among all the causes that are looked at.
  bool stands_out() const;
  /// The points that training might win back: the excess, and a part of what everybody loses.
  double worth() const;
};

ByCause<CauseCost> costs_of(Entries entries, const Yardstick& yardstick);

}  // namespace blindspot::study
