#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/study/plan/kept_plan.hpp"
#include "plugin/library/database.hpp"

namespace blindspot::library {

/// Each person's plan: when its items began, what they cost until then, and what has changed.
class KeptPlans {
 public:
  explicit KeptPlans(Database& database) : database_(database) {}

  study::KeptPlan of(Id person);
  void put(Id person, const study::KeptPlan& plan);

  /// For an export; null if they have none.
  nlohmann::json json_of(Id person);
  /// Unless they have one.
  void restore(Id person, const nlohmann::json& json);

 private:
  Database& database_;
};

}  // namespace blindspot::library
