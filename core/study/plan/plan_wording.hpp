#pragma once

#include <string>
#include <vector>

#include "core/human/rating_scale.hpp"
#include "core/study/plan/plan.hpp"

namespace blindspot::study {

/// The sentences of a plan, the same on the terminal and in the report.
struct PlanWording {
  struct Item {
    std::string cost;     ///< how often it happened, what it costs, and how peers do
    std::string verdict;  ///< whether it stands out
    std::string trend;    ///< empty if that is not known
    std::string advice;
    std::string target;
    std::string since;  ///< empty without a start
  };

  /// `scale` is the player's own.
  PlanWording(const Plan& plan, const human::Rating& scale);

  std::string introduction;
  std::vector<Item> items;
  std::string strength;              ///< may be empty
  std::vector<std::string> changes;  ///< the newest first
                                     /// What the games could not show.
  std::vector<std::string> remarks;
};

/// "20... Ne4?? leaves the queen under attack: Nxf5 wins the queen."
std::string in_words(const PlanExample& example, Cause cause);

}  // namespace blindspot::study
