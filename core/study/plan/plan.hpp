#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/study/plan/ledger.hpp"
#include "core/study/plan/peer_costs.hpp"

namespace blindspot::study {

/// What one cause costs a player. Points are game points in 100 games.
struct CauseCost {
  Cause cause{};
  std::size_t games = 0;  ///< that could show it
  std::size_t times = 0;
  double cost = 0;
  double peers = 0;
  double excess = 0;  ///< the cost less the peers', shrunk towards what is usual
  double z = 0;       ///< standard deviations from the peers

  /// Whether luck is unlikely to explain so much more than the peers', among all the causes that are looked at.
  bool stands_out() const;
};

/// A move of the player's that shows a cause.
struct PlanExample {
  std::size_t game;
  std::size_t ply;
  std::string opponent;
  std::shared_ptr<const explain::Explanation> why;  ///< null where no marked move is to blame
  std::optional<Glyph> glyph;
  double points = 0;  ///< that were lost without one
  review::MoveTime time;
};

struct PlanItem {
  enum class Trend : std::uint8_t { Unknown, Improving, Steady, Worsening };

  CauseCost total;
  std::size_t queens = 0;  ///< lost by it
  std::vector<PlanExample> examples;
  /// From the earlier half of the dated games to the later.
  Trend trend = Trend::Unknown;
  double cost_before = 0;
  double cost_since = 0;
};

/// What a player should train.
struct Plan {
  static constexpr std::size_t kFewestGames = 10;
  static constexpr std::size_t kFewestForTrend = 40;

  std::size_t games = 0;
  std::size_t duplicates = 0;  ///< left out of `games`
  std::size_t dated_games = 0;
  std::size_t winning_games = 0;  ///< in which the player had a won position
  int rating = 0;                 ///< the mean, on Lichess's scale
  std::map<Speed, std::size_t> speeds;
  ByCause<CauseCost> causes;
  std::vector<PlanItem> items;  ///< the most worth training first; none from too few games
  std::optional<Cause> strength;
};

/// `depth` is that to which the games were searched.
Plan make_plan(const Ledger::Accounts& accounts, const PeerCosts& peers, int depth);

}  // namespace blindspot::study
