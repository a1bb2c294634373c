#include "core/study/plan/plan.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.hpp"
#include "core/study/drill/schedule.hpp"
#include "core/study/plan/advice.hpp"
#include "core/study/plan/kept_plan.hpp"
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
    accounts.entries.back().played = "2025.01.01 " + std::to_string(1000 + game);
  }
  return accounts;
}

study::Plan plan_of(const study::Ledger::Accounts& accounts) { return make_plan(accounts, {even_peers(), 14}); }

std::pair<study::Ledger::Accounts, study::Ledger::Accounts> cut(const study::Ledger::Accounts& accounts,
                                                                std::size_t games) {
  return accounts.split([&](const study::Ledger::Entry& entry) { return entry.game < games; });
}

/// As the app follows it: after every five games, on the newest 200.
study::Plan followed(const study::Ledger::Accounts& accounts, std::size_t first, study::KeptPlan& kept) {
  study::Plan plan;
  for (std::size_t games = first; games <= accounts.entries.size(); games += 5) {
    const auto newest = cut(cut(accounts, games).first, games - std::min<std::size_t>(games, 200)).second;
    plan = plan_of(newest);
    follow_kept_plan(plan, newest, {even_peers(), 14}, {&kept, games < 200});
  }
  return plan;
}

}  // namespace

TEST_CASE("a player like their peers seldom gets a blind spot, and a real one is found") {
  Random random(1);
  int false_alarms = 0;
  int found = 0;
  for (int player = 0; player < 100; ++player) {
    const study::Plan usual = plan_of(simulated(random, 120, 1, 1));
    REQUIRE(usual.items.size() == 3);
    false_alarms += usual.items[0].total.stands_out() ? 1 : 0;
    const study::CauseCost first = plan_of(simulated(random, 120, 2.5, 2.5)).items[0].total;
    found += first.cause == Cause::AllowingForks && first.stands_out() ? 1 : 0;
  }
  CHECK(false_alarms <= 10);
  CHECK(found >= 75);
}

TEST_CASE("a plan says which way an item is going, if the games are enough") {
  using Trend = study::PlanItem::Trend;
  Random random(2);
  const auto trend = [&](std::size_t games, double early, double late) {
    return plan_of(simulated(random, games, early, late)).items.at(0).trend;
  };
  CHECK(trend(200, 8, 2) == Trend::Improving);
  CHECK(trend(200, 2, 8) == Trend::Worsening);
  CHECK(trend(200, 10, 10) == Trend::Steady);
  CHECK(trend(20, 8, 2) == Trend::Unknown);
  CHECK(plan_of(simulated(random, 9, 8, 8)).items.empty());
}

TEST_CASE("an item is seldom called better by luck, though it was chosen for being high") {
  Random random(3);
  const study::PeerCosts peers = even_peers();
  const auto better_items = [&](double early, double late, bool only_forks) {
    int count = 0;
    for (int player = 0; player < 100; ++player) {
      const auto [before, later] = cut(simulated(random, 200, early, late), 100);
      for (const study::PlanItem& item : plan_of(before).items) {
        const study::Since since(item.total, item.target, later.entries, {peers, 14});
        const bool counts = !only_forks || item.total.cause == Cause::AllowingForks;
        count += counts && since.verdict == study::Since::Verdict::Better ? 1 : 0;
      }
    }
    return count;
  };
  CHECK(better_items(1, 1, false) <= 30);  // of 300
  CHECK(better_items(4, 4, true) <= 10);
  CHECK(better_items(4, 1, true) >= 80);
}

TEST_CASE("a kept plan holds its items while games come in, and says when one is beaten") {
  Random random(4);
  study::KeptPlan steady;
  const study::Plan same = followed(simulated(random, 400, 4, 4), 200, steady);
  CHECK(same.items[0].total.cause == Cause::AllowingForks);
  CHECK(same.items[0].total.games == 200);
  CHECK(same.items[0].since->games == 200);
  CHECK(same.changes.size() <= 1);

  study::KeptPlan trained;
  const study::Plan moved_on = followed(simulated(random, 240, 5, 0.5), 120, trained);
  REQUIRE(!moved_on.changes.empty());
  CHECK(moved_on.changes[0].cause == Cause::AllowingForks);
  CHECK(moved_on.changes[0].reason == study::PlanChange::Reason::Beaten);
  CHECK(moved_on.has_item(moved_on.changes[0].successor.value()));
  CHECK(!moved_on.has_item(Cause::AllowingForks));

  study::KeptPlan overtaken;
  const study::Plan with_forks = followed(simulated(random, 240, 0, 8), 120, overtaken);
  CHECK(with_forks.has_item(Cause::AllowingForks));
  CHECK(with_forks.changes.back().reason == study::PlanChange::Reason::Outweighed);
}

TEST_CASE("advice on the clock names the mark that the player misses, and none that they keep") {
  const auto item_with = [](double seconds_a_move, int moves) {
    Random random(5);
    study::Ledger::Accounts accounts = simulated(random, 40, 1, 1);
    for (study::Ledger::Entry& entry : accounts.entries) {
      entry.costs.clock.base = 600;
      for (int move = 1; move <= moves; ++move) entry.costs.clock.left[move] = 600 - seconds_a_move * move;
    }
    const study::PeerCosts peers = even_peers();
    return item_for(plan_of(accounts).causes[Cause::LosingOnTime], accounts, {peers, 14});
  };
  const study::PlanItem slow = item_with(18, 33);
  CHECK(advice_on(slow).find("70% of your time left after move 10") != std::string::npos);
  CHECK(target_in_words(slow.target, Cause::LosingOnTime) ==
        "Be under 85% of your time after move 10 in at most 14 of 20 games; your usual number is 20.");
  const study::PlanItem even = item_with(8, 74);
  CHECK(advice_on(even).starts_with("Your early pace is sound"));
  CHECK(!even.target.clock);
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
