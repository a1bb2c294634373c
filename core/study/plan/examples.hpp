#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/study/plan/ledger.hpp"

namespace blindspot::study {

/// A move of the player's that shows a cause.
struct PlanExample {
  std::size_t game;
  std::size_t ply;
  std::string opponent;
  std::shared_ptr<const explain::Explanation> why;  ///< null where the clock alone is to blame
  std::optional<Glyph> glyph;
  double points = 0;  ///< that were lost by the clock
  review::MoveTime time;
  ClockUse clock;
  std::shared_ptr<const explain::Explanation> earlier;  ///< the mistake that began a collapse
};

/// The costliest from different games, and of those first the ones whose better move peers find, or that lose something
/// outright. A move in which the cause cannot be seen is no example.
std::vector<PlanExample> examples_of(Cause cause, const Ledger::Accounts& accounts);

}  // namespace blindspot::study
