#include "core/study/plan/since.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace blindspot::study {
namespace {

/// The signed root of a Poisson deviance. Half a loss is given away, so that none in a few games proves nothing.
double deviation(double seen, double expected, double variance) {
  const double unit = variance / expected;
  const double near = seen < expected ? std::min(seen + unit / 2, expected) : std::max(seen - unit / 2, expected);
  const double deviance = 2 * (near * std::log(near / expected) - near + expected) / unit;
  return std::copysign(std::sqrt(std::max(deviance, 0.0)), seen - expected);
}

}  // namespace

Since::Since(const CauseCost& before, const PlanTarget& target, Entries later, const Yardstick& yardstick) {
  // Without any training, a person's cost wanders by this share from one run of games to the next.
  constexpr double kDrift = 0.1;
  constexpr double kClear = 1.64;
  const CostTally tally(before.cause, later, yardstick);
  games = tally.games;
  times = tally.times;
  cost = tally.cost;
  target_games = std::min(later.size(), target.games);
  target_times = target.times_in(before.cause, later.last(target_games));
  if (before.peers <= 0 || tally.peers <= 0) return;

  // A change to faster or slower games is no progress, so all is weighed by the peers.
  const double scale = tally.peers / before.peers;
  const auto deviation_from = [&](double level) {
    return deviation(cost, level,
                     tally.dispersion * level + before.excess_variance * scale * scale + std::pow(kDrift * level, 2));
  };
  expected = (before.peers + before.excess) * scale;
  z = deviation_from(expected);
  if (games < kFewestGames) return;
  if (z <= -kClear && cost < before.cost) verdict = Verdict::Better;
  // To go on as before is not to get worse.
  if (cost > before.cost && deviation_from(std::max(expected, before.cost * scale)) >= kClear) verdict = Verdict::Worse;
}

std::string_view name(Since::Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"unclear", "better", "worse"};
  return kNames[static_cast<std::size_t>(verdict)];
}

}  // namespace blindspot::study
