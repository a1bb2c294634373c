#include "core/study/plan/plan.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace blindspot::study {
namespace {

void add_trend(PlanItem& item, Entries entries, const Yardstick& yardstick) {
  // Repeats can only mount up as errors become known, so the halves cannot be compared.
  if (item.total.cause == Cause::RepeatedOpeningErrors) return;
  const auto is_dated = [](const Ledger::Entry& entry) { return !entry.date.empty(); };
  const Entries dated(std::find_if(entries.begin(), entries.end(), is_dated), entries.end());
  const CostTally earlier(item.total.cause, dated.first(dated.size() / 2), yardstick);
  const CostTally later(item.total.cause, dated.subspan(dated.size() / 2), yardstick);
  if (2 * std::min(earlier.games, later.games) < Plan::kFewestForTrend) return;
  item.earlier_cost = earlier.cost;
  item.later_cost = later.cost;
  // A change to faster or slower games is no progress, so each half is weighed by its peers.
  const double change = std::sqrt(later.cost * earlier.peers / later.peers) - std::sqrt(earlier.cost);
  const double z = 2 * change / std::sqrt(earlier.dispersion + later.dispersion);
  constexpr double kClear = 1.64;
  const bool is_clear = std::abs(z) >= kClear && (z < 0) == (later.cost < earlier.cost);
  item.trend = !is_clear ? PlanItem::Trend::Steady : z < 0 ? PlanItem::Trend::Improving : PlanItem::Trend::Worsening;
}

}  // namespace

bool Plan::has_item(Cause cause) const {
  return std::any_of(items.begin(), items.end(), [&](const PlanItem& item) { return item.total.cause == cause; });
}

std::optional<Cause> Plan::next_cause(const std::vector<Cause>& barred) const {
  const bool has_clock_item =
      std::any_of(items.begin(), items.end(), [](const PlanItem& item) { return is_of_the_clock(item.total.cause); });
  // A blind spot comes first, unless it costs next to nothing.
  constexpr double kLeastExcess = 1.5;
  const auto rank = [](const CauseCost& cost) {
    return std::pair(cost.stands_out() && cost.excess >= kLeastExcess, cost.worth());
  };
  std::optional<Cause> best;
  for (const CauseCost& cost : causes.values) {
    if (cost.times == 0 || cost.games < kFewestGames || has_item(cost.cause)) continue;
    if (has_clock_item && is_of_the_clock(cost.cause)) continue;
    if (std::find(barred.begin(), barred.end(), cost.cause) != barred.end()) continue;
    if (!best || rank(cost) > rank(causes[*best])) best = cost.cause;
  }
  return best;
}

void Plan::finish() {
  constexpr std::size_t kShown = 2;
  std::set<std::pair<std::size_t, std::size_t>> shown;
  for (PlanItem& item : items) {
    std::stable_partition(item.examples.begin(), item.examples.end(), [&](const PlanExample& example) {
      return !shown.contains({example.game, example.ply});
    });
    for (std::size_t at = 0; at < std::min(kShown, item.examples.size()); ++at)
      shown.emplace(item.examples[at].game, item.examples[at].ply);
  }
  strength.reset();
  for (const CauseCost& cost : causes.values) {
    if (cost.peers < 1 || cost.z >= 0 || has_item(cost.cause)) continue;
    if (!strength || cost.z < causes[*strength].z) strength = cost.cause;
  }
}

PlanItem item_for(const CauseCost& cost, const Ledger::Accounts& accounts, const Yardstick& yardstick) {
  PlanItem item{cost, {cost.cause, accounts}};
  item.target = target_for(cost, item.symptoms, accounts.entries);
  item.examples = examples_of(cost.cause, accounts);
  add_trend(item, accounts.entries, yardstick);
  return item;
}

Plan make_plan(const Ledger::Accounts& accounts, const Yardstick& yardstick, const ByCause<bool>& shown_in_only_moves) {
  const Entries entries = accounts.entries;
  Plan plan{.games = entries.size(), .causes = costs_of(entries, yardstick)};
  for (const Cause cause : kCauses) plan.causes[cause].shows_in_only_moves = shown_in_only_moves[cause];
  if (entries.empty()) return plan;
  double ratings = 0;
  for (const Ledger::Entry& entry : entries) {
    plan.dated_games += entry.date.empty() ? 0 : 1;
    ratings += entry.costs.circumstances.rating;
    if (const auto speed = entry.costs.circumstances.speed) ++plan.speeds[*speed];
  }
  plan.rating = static_cast<int>(std::lround(ratings / static_cast<double>(entries.size())));
  if (plan.games < Plan::kFewestGames) return plan;
  for (auto cause = plan.next_cause(); cause && plan.items.size() < Plan::kItems; cause = plan.next_cause())
    plan.items.push_back(item_for(plan.causes[*cause], accounts, yardstick));
  plan.finish();
  return plan;
}

}  // namespace blindspot::study
