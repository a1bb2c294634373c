#include "core/study/plan/plan.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "core/base/random.hpp"
#include "core/study/drill/schedule.hpp"
#include "tests/support/catch.hpp"

namespace blindspot {
namespace {

using study::Cause;

/// Peers who lose 0.3 points by each cause in one game of ten.
study::PeerCosts even_peers() {
  study::PeerCosts peers;
  for (auto& fit : peers.fits.values) fit = {{std::log(0.03)}, 1, 0.27};
  return peers;
}

/// As those peers, but with forks so many times as often in each half of the games.
study::Ledger::Accounts simulated(Random& random, std::size_t games, double early_forks, double late_forks) {
  study::Ledger::Accounts accounts;
  for (std::size_t game = 0; game < games; ++game) {
    study::GameCosts costs;
    costs.has_clocks = costs.says_how_it_ended = costs.is_finished = true;
    for (const Cause cause : study::kCauses) {
      const double factor = cause != Cause::AllowingForks ? 1 : game < games / 2 ? early_forks : late_forks;
      if (cause != Cause::RepeatedOpeningErrors && random.chance(0.1 * factor)) costs.losses.push_back({cause, 0, 0.3});
    }
    accounts.entries.push_back({game, "2025.01.01", "", costs});
  }
  return accounts;
}

}  // namespace

TEST_CASE("a player like their peers seldom gets a blind spot, and a real one is found") {
  Random random(1);
  int false_alarms = 0;
  int found = 0;
  for (int player = 0; player < 100; ++player) {
    const study::Plan usual = make_plan(simulated(random, 120, 1, 1), even_peers(), 14);
    REQUIRE(usual.items.size() == 3);
    false_alarms += usual.items[0].total.stands_out() ? 1 : 0;
    const study::CauseCost first = make_plan(simulated(random, 120, 2.5, 2.5), even_peers(), 14).items[0].total;
    found += first.cause == Cause::AllowingForks && first.stands_out() ? 1 : 0;
  }
  CHECK(false_alarms <= 10);
  CHECK(found >= 75);
}

TEST_CASE("a plan says which way an item is going, if the games are enough") {
  using Trend = study::PlanItem::Trend;
  Random random(2);
  const auto trend = [&](std::size_t games, double early, double late) {
    return make_plan(simulated(random, games, early, late), even_peers(), 14).items.at(0).trend;
  };
  CHECK(trend(200, 8, 2) == Trend::Improving);
  CHECK(trend(200, 2, 8) == Trend::Worsening);
  CHECK(trend(200, 10, 10) == Trend::Steady);
  CHECK(trend(20, 8, 2) == Trend::Unknown);
  CHECK(make_plan(simulated(random, 9, 8, 8), even_peers(), 14).items.empty());
}

TEST_CASE("cards are spaced by SM-2") {
  std::vector<int> intervals;
  for (int streak = 0; streak <= 4; ++streak) intervals.push_back(study::interval_in_days(streak, 0));
  CHECK(intervals == std::vector{0, 1, 6, 15, 38});
  CHECK(study::interval_in_days(3, 1) == 14);
  for (int streak = 0; streak < 40; ++streak)
    CHECK(study::interval_in_days(streak, 9) ==
          study::interval_in_days(std::min(streak, study::kLongestStreak), study::kMostFails));
}

}  // namespace blindspot
