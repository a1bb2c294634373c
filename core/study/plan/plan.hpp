#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/study/plan/estimate.hpp"
#include "core/study/plan/examples.hpp"
#include "core/study/plan/since.hpp"
#include "core/study/plan/symptoms.hpp"

namespace blindspot::study {

struct PlanItem {
  enum class Trend : std::uint8_t { Unknown, Improving, Steady, Worsening };

  CauseCost total;  ///< up to its start, if it has one
  Symptoms symptoms;
  PlanTarget target;
  std::vector<PlanExample> examples;
  /// From the earlier half of the dated games to the later.
  Trend trend = Trend::Unknown;
  double earlier_cost = 0;
  double later_cost = 0;
  std::string start;  ///< a sortable day; empty if it has none, or that is not known
  std::optional<Since> since;
};

/// Why an item has left a plan that is kept.
struct PlanChange {
  enum class Reason : std::uint8_t {
    Beaten,
    Outweighed,
    Renewed,  ///< the plan was made anew, from other games than before
  };

  Reason reason{};
  Cause cause{};
  std::optional<Cause> successor;
  std::string played;  ///< the time of the newest game then
  std::size_t games = 0;
  double before = 0;  ///< the item's cost up to its start
  double since = 0;
};

/// What a player should train.
struct Plan {
  static constexpr std::size_t kItems = 3;
  static constexpr std::size_t kFewestGames = 10;
  static constexpr std::size_t kFewestForTrend = 40;

  std::size_t games = 0;
  std::size_t duplicates = 0;  ///< left out of `games`
  std::size_t dated_games = 0;
  int rating = 0;  ///< the mean, on Lichess's scale
  std::map<Speed, std::size_t> speeds;
  ByCause<CauseCost> causes;
  std::vector<PlanItem> items;  ///< the most worth training first; none from too few games
  std::optional<Cause> strength;
  bool is_kept = false;             ///< its items last from one day to the next
  std::vector<PlanChange> changes;  ///< oldest first

  bool has_item(Cause cause) const;
  /// The cause that is most worth training among those that fit beside the items.
  std::optional<Cause> next_cause(const std::vector<Cause>& barred = {}) const;
  /// Once the items are chosen: gives each its own examples, as far as there are enough, and finds the strength.
  void finish();
};

PlanItem item_for(const CauseCost& cost, const Ledger::Accounts& accounts, const Yardstick& yardstick);

Plan make_plan(const Ledger::Accounts& accounts, const Yardstick& yardstick,
               const ByCause<bool>& shown_in_only_moves = {});

}  // namespace blindspot::study
