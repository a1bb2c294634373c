#include "core/study/plan/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace blindspot::study {
namespace {

/// How far players of one rating truly differ, as a share of the peers' cost: in all their errors together, and then in
/// each cause. From `tests/bench/plans.py spreads` on the histories that configs/models/rebuild.sh names,
/// drawn towards each other since eight people tell little of one cause.
constexpr double kSharedSpread = 0.1;

double spread_of(Cause cause) {
  switch (cause) {
    case Cause::RepeatedOpeningErrors: return 1.5;
    case Cause::TimeTrouble: return 0.8;
    case Cause::BurningTime: return 0.7;
    case Cause::LosingOnTime: return 0.5;
    case Cause::Haste:
    case Cause::Exchanges: return 0.3;
    case Cause::HangingPieces:
    case Cause::MissingCaptures: return 0.2;
    // These hardly repeat, beyond a player's excess in all their errors.
    case Cause::Opening:
    case Cause::OtherEndings:
    case Cause::Converting:
    case Cause::Collapsing: return 0.07;
    default: return 0.15;
  }
}

/// In any cause, so many players are unlike the others, by this spread.
constexpr double kOutliers = 0.05;
constexpr double kOutlierSpread = 0.7;

/// The peers' model is itself off by about this share.
constexpr double kModelError = 0.07;

struct Posterior {
  double mean;
  double variance;
};

Posterior shrunk(double seen, double variance, double prior, double spread) {
  const double trust = spread > 0 ? spread * spread / (spread * spread + variance) : 0;
  return {std::lerp(prior, seen, trust), trust * variance};
}

/// Under a mixture of two priors, so that overwhelming evidence is believed.
Posterior estimate_of(const CostTally& tally, double prior, double usual_spread) {
  if (tally.peers <= 0) return {prior, 0};
  const double usual = usual_spread * tally.peers;
  const double wide = std::max(kOutlierSpread, usual_spread) * tally.peers;
  const auto log_likelihood = [&](double spread) {
    const double variance = spread * spread + tally.variance();
    return -(std::pow(tally.cost - prior, 2) / variance + std::log(variance)) / 2;
  };
  const double odds_of_usual = (1 - kOutliers) / kOutliers * std::exp(log_likelihood(usual) - log_likelihood(wide));
  const double outlier = 1 / (1 + odds_of_usual);
  const Posterior if_usual = shrunk(tally.cost, tally.variance(), prior, usual);
  const Posterior if_outlier = shrunk(tally.cost, tally.variance(), prior, wide);
  return {std::lerp(if_usual.mean, if_outlier.mean, outlier),
          std::lerp(if_usual.variance, if_outlier.variance, outlier) +
              outlier * (1 - outlier) * std::pow(if_outlier.mean - if_usual.mean, 2)};
}

}  // namespace

CostTally::CostTally(Cause cause, Entries entries, const Yardstick& yardstick) {
  const bool is_repeated = cause == Cause::RepeatedOpeningErrors;
  const PeerCosts::Fit& fit = yardstick.peers.fits[cause];
  for (const Ledger::Entry& entry : entries) {
    if (!is_repeated && !(entry.costs.points_lost_by(cause) && fit.is_known)) continue;
    ++games;
    peers += is_repeated ? entry.peers_repeat
                         : yardstick.peers.points_lost_by(cause, entry.costs.circumstances, yardstick.depth);
    for (const Loss& loss : entry.costs.losses) {
      if (loss.cause != cause) continue;
      ++times;
      cost += loss.points;
    }
  }
  if (games == 0) return;
  const double scale = 100.0 / static_cast<double>(games);
  cost *= scale;
  peers *= scale;
  constexpr double kUsualOpeningError = 0.12;  // points
  dispersion = scale * (is_repeated ? kUsualOpeningError : fit.dispersion);
}

double CostTally::variance() const { return dispersion * peers + kModelError * kModelError * peers * peers; }

double CostTally::z() const {
  return peers > 0 ? 2 * (std::sqrt(cost) - std::sqrt(peers)) * std::sqrt(peers / variance()) : 0;
}

bool CauseCost::stands_out() const {
  constexpr double kBeyondLuck = 2.5;
  return z >= (shows_in_only_moves ? 1 : kBeyondLuck) && excess >= 0.5;
}

double CauseCost::worth() const {
  // The habits count other causes' errors again, and no one habit mends what is left over as positional.
  const bool is_diffuse = cause == Cause::Converting || cause == Cause::Collapsing || cause == Cause::Positional;
  return (is_diffuse ? 0.1 : 0.4) * (peers + excess) + excess;
}

ByCause<CauseCost> costs_of(Entries entries, const Yardstick& yardstick) {
  std::vector<CostTally> tallies;
  double seen = 0;
  double by_peers = 0;
  double variance = 0;
  for (const Cause cause : kCauses) {
    const CostTally& tally = tallies.emplace_back(cause, entries, yardstick);
    if (is_habit(cause)) continue;
    seen += tally.cost;
    by_peers += tally.peers;
    variance += tally.variance();
  }
  const double level = by_peers > 0 ? shrunk(seen, variance, by_peers, kSharedSpread * by_peers).mean / by_peers : 1;

  ByCause<CauseCost> costs;
  for (const Cause cause : kCauses) {
    const CostTally& tally = tallies[static_cast<std::size_t>(cause)];
    const double prior = tally.peers * (cause <= Cause::Collapsing ? level : 1);
    const Posterior estimate = estimate_of(tally, prior, spread_of(cause));
    costs[cause] = {cause,     tally.games,      tally.times, tally.cost, tally.peers, estimate.mean - tally.peers,
                    tally.z(), estimate.variance};
  }
  return costs;
}

}  // namespace blindspot::study
