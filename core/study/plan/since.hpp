#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/study/plan/estimate.hpp"
#include "core/study/plan/symptoms.hpp"

namespace blindspot::study {

/// How an item has done in the games since it was chosen.
struct Since {
  enum class Verdict : std::uint8_t { Unclear, Better, Worse };
  static constexpr std::size_t kFewestGames = 10;

  Since(const CauseCost& before, const PlanTarget& target, Entries later, const Yardstick& yardstick);

  std::size_t games = 0;
  std::size_t times = 0;
  double cost = 0;
  /// Had nothing changed. An item is chosen for being high, partly by luck, so this is usually less than it cost
  /// before.
  double expected = 0;
  double z = 0;  ///< negative for less than that
  Verdict verdict = Verdict::Unclear;
  /// The target's count in the newest games, of which there are at most as many as it names.
  std::size_t target_games = 0;
  std::size_t target_times = 0;
};

std::string_view name(Since::Verdict verdict);

}  // namespace blindspot::study
