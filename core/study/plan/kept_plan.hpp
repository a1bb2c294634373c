#pragma once

#include <string>
#include <vector>

#include "core/study/plan/plan.hpp"

namespace blindspot::study {

/// A plan that lasts while new games come in. An item stays until it is beaten or clearly outweighed.
struct KeptPlan {
  struct Item {
    CauseCost before;
    PlanTarget target;
    std::string played;  ///< the time of the last game before it began
  };

  std::vector<Item> items;
  std::vector<PlanChange> changes;  ///< oldest first
};

struct PlanKeeping {
  KeptPlan* kept = nullptr;
  bool has_all_games = true;  ///< or else the older ones are missing
  bool may_change = true;     ///< not while some games are still to be reviewed
};

/// Puts the kept items in place of those of `plan`, which was made afresh from `accounts`, and notes what changes.
void follow_kept_plan(Plan& plan, const Ledger::Accounts& accounts, const Yardstick& yardstick,
                      const PlanKeeping& keeping);

}  // namespace blindspot::study
