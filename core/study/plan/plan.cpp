#include "core/study/plan/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>

namespace blindspot::study {
namespace {

using Entries = std::span<const Ledger::Entry>;

/// How far players of one rating truly differ, as a share of the peers' cost: in all their errors together, and then in
/// each cause. Tuned on the odd-numbered players of tests/bench/plans.py.
constexpr double kSharedSpread = 0.1;

double spread_of(Cause cause) {
  switch (cause) {
    case Cause::Haste:
    case Cause::TimeTrouble:
    case Cause::LosingOnTime:
    case Cause::BurningTime:
    case Cause::RepeatedOpeningErrors: return 0.7;
    case Cause::HangingPieces:
    case Cause::LoosePawns:
    case Cause::IgnoringThreats:
    case Cause::MissingCaptures:
    case Cause::Opening:
    case Cause::Positional:
    case Cause::Converting:
    case Cause::Collapsing: return 0.2;
    // A player's excess in one kind of tactic or ending does not repeat, beyond that in all their errors.
    default: return 0;
  }
}

/// In any cause, so many players are unlike the others, by this spread.
constexpr double kOutliers = 0.05;
constexpr double kOutlierSpread = 0.7;

/// The peers' model is itself off by about this share.
constexpr double kModelError = 0.07;

/// Points in 100 games.
struct Tally {
  std::size_t games = 0;
  std::size_t times = 0;
  double cost = 0;
  double peers = 0;
  double dispersion = 0;  ///< the variance of `cost` over its mean

  double variance() const { return dispersion * peers + kModelError * kModelError * peers * peers; }
  /// On square roots, whose spread is nearly normal even for a few large losses.
  double z() const { return peers > 0 ? 2 * (std::sqrt(cost) - std::sqrt(peers)) * std::sqrt(peers / variance()) : 0; }
};

Tally tally_of(Cause cause, Entries entries, const PeerCosts& peers, int depth) {
  const bool is_repeated = cause == Cause::RepeatedOpeningErrors;
  Tally tally;
  for (const Ledger::Entry& entry : entries) {
    if (!is_repeated && !(entry.costs.points_lost_by(cause) && peers.fits[cause].is_known)) continue;
    ++tally.games;
    tally.peers += is_repeated ? entry.peers_repeat : peers.points_lost_by(cause, entry.costs.circumstances, depth);
    for (const Loss& loss : entry.costs.losses) {
      if (loss.cause != cause) continue;
      ++tally.times;
      tally.cost += loss.points;
    }
  }
  if (tally.games == 0) return tally;
  const double scale = 100.0 / static_cast<double>(tally.games);
  tally.cost *= scale;
  tally.peers *= scale;
  constexpr double kUsualOpeningError = 0.12;  // points
  tally.dispersion = scale * (is_repeated ? kUsualOpeningError : peers.fits[cause].dispersion);
  return tally;
}

/// The mean of a normal posterior.
double shrunk(double seen, double variance, double prior, double spread) {
  return spread > 0 ? prior + (seen - prior) * spread * spread / (spread * spread + variance) : prior;
}

/// The same under a mixture of two priors, so that overwhelming evidence is believed.
double estimate_of(const Tally& tally, double prior, double usual_spread) {
  if (tally.peers <= 0) return prior;
  const double usual = usual_spread * tally.peers;
  const double wide = kOutlierSpread * tally.peers;
  const auto log_likelihood = [&](double spread) {
    const double variance = spread * spread + tally.variance();
    return -(std::pow(tally.cost - prior, 2) / variance + std::log(variance)) / 2;
  };
  const double odds_of_usual = (1 - kOutliers) / kOutliers * std::exp(log_likelihood(usual) - log_likelihood(wide));
  return std::lerp(shrunk(tally.cost, tally.variance(), prior, usual),
                   shrunk(tally.cost, tally.variance(), prior, wide), 1 / (1 + odds_of_usual));
}

ByCause<CauseCost> costs_of(Entries entries, const PeerCosts& peers, int depth) {
  ByCause<Tally> tallies;
  Tally errors;
  double variance = 0;
  for (const Cause cause : kCauses) {
    const Tally& tally = tallies[cause] = tally_of(cause, entries, peers, depth);
    if (is_habit(cause)) continue;
    errors.cost += tally.cost;
    errors.peers += tally.peers;
    variance += tally.variance();
  }
  const double level = shrunk(errors.cost, variance, errors.peers, kSharedSpread * errors.peers) / errors.peers;

  ByCause<CauseCost> costs;
  for (const Cause cause : kCauses) {
    const Tally& tally = tallies[cause];
    const double prior = tally.peers * (cause <= Cause::Collapsing ? level : 1);
    const double estimate = estimate_of(tally, prior, spread_of(cause));
    costs[cause] = {cause, tally.games, tally.times, tally.cost, tally.peers, estimate - tally.peers, tally.z()};
  }
  return costs;
}

/// The points that training might win back: the excess, and a part of what everybody loses.
double worth_of(const CauseCost& cost) {
  // The habits count other causes' errors again, and no one habit mends what is left over as positional.
  const bool is_diffuse =
      cost.cause == Cause::Converting || cost.cause == Cause::Collapsing || cost.cause == Cause::Positional;
  // A player should recognise an item in their games, so what was seen counts too.
  const double likely = (cost.peers + cost.excess + cost.cost) / 2;
  return (is_diffuse ? 0.12 : 0.3) * likely + cost.excess;
}

/// The costliest from different games, and of those first the ones whose better move peers find, or that lose something
/// outright.
void add_examples(PlanItem& item, const Ledger::Accounts& accounts) {
  constexpr std::size_t kMost = 5;
  std::map<std::pair<std::size_t, std::size_t>, const PlayerError*> errors;
  for (const PlayerError& error : accounts.errors) errors[{error.game, error.ply}] = &error;

  std::vector<std::pair<double, PlanExample>> found;
  for (const Ledger::Entry& entry : accounts.entries) {
    for (const Loss& loss : entry.costs.losses) {
      if (loss.cause != item.total.cause) continue;
      const auto known = errors.find({entry.game, loss.ply});
      const bool is_of_the_clock = loss.cause == Cause::LosingOnTime || loss.cause == Cause::BurningTime;
      const PlayerError* error = known == errors.end() || is_of_the_clock ? nullptr : known->second;
      if (error == nullptr) {
        found.emplace_back(loss.points / 100,
                           PlanExample{entry.game, loss.ply, entry.opponent, nullptr, {}, loss.points, loss.time});
        continue;
      }
      item.queens += error->loses_queen ? 1 : 0;
      found.emplace_back(error->loss * (1.5 - error->miss_chance) * (error->refutation.empty() ? 0.5 : 1),
                         PlanExample{entry.game, loss.ply, entry.opponent, error->why, error->glyph, 0, loss.time});
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  for (const auto& candidate : found) {
    const PlanExample& example = candidate.second;
    const auto is_like = [&](const PlanExample& other) {
      return other.game == example.game || (item.total.cause == Cause::RepeatedOpeningErrors && other.why &&
                                            example.why && other.why->position().repeats(example.why->position()));
    };
    if (item.examples.size() < kMost && std::none_of(item.examples.begin(), item.examples.end(), is_like))
      item.examples.push_back(example);
  }
}

void add_trend(PlanItem& item, Entries dated, const PeerCosts& peers, int depth) {
  // Repeats can only mount up as errors become known, so the halves cannot be compared.
  if (item.total.cause == Cause::RepeatedOpeningErrors) return;
  const Tally before = tally_of(item.total.cause, dated.first(dated.size() / 2), peers, depth);
  const Tally since = tally_of(item.total.cause, dated.subspan(dated.size() / 2), peers, depth);
  if (2 * std::min(before.games, since.games) < Plan::kFewestForTrend) return;
  item.cost_before = before.cost;
  item.cost_since = since.cost;
  // A change to faster or slower games is no progress, so each half is weighed by its peers.
  const double change = std::sqrt(since.cost * before.peers / since.peers) - std::sqrt(before.cost);
  const double z = 2 * change / std::sqrt(before.dispersion + since.dispersion);
  constexpr double kClear = 1.64;
  const bool is_clear = std::abs(z) >= kClear && (z < 0) == (since.cost < before.cost);
  item.trend = !is_clear ? PlanItem::Trend::Steady : z < 0 ? PlanItem::Trend::Improving : PlanItem::Trend::Worsening;
}

std::optional<Cause> strength_of(const Plan& plan) {
  std::optional<Cause> best;
  for (const CauseCost& cost : plan.causes.values) {
    const auto is_it = [&](const PlanItem& item) { return item.total.cause == cost.cause; };
    if (cost.peers < 1 || cost.z >= 0 || std::any_of(plan.items.begin(), plan.items.end(), is_it)) continue;
    if (!best || cost.z < plan.causes[*best].z) best = cost.cause;
  }
  return best;
}

}  // namespace

bool CauseCost::stands_out() const {
  constexpr double kBeyondLuck = 2.5;
  return z >= kBeyondLuck && excess >= 0.5;
}

Plan make_plan(const Ledger::Accounts& accounts, const PeerCosts& peers, int depth) {
  const Entries entries = accounts.entries;
  Plan plan{.games = entries.size()};
  for (const Cause cause : kCauses) plan.causes[cause].cause = cause;
  if (entries.empty()) return plan;
  double ratings = 0;
  for (const Ledger::Entry& entry : entries) {
    plan.dated_games += entry.date.empty() ? 0 : 1;
    plan.winning_games += entry.costs.was_winning && entry.costs.is_finished ? 1 : 0;
    ratings += entry.costs.circumstances.rating;
    if (const auto speed = entry.costs.circumstances.speed) ++plan.speeds[*speed];
  }
  plan.rating = static_cast<int>(std::lround(ratings / static_cast<double>(entries.size())));
  plan.causes = costs_of(entries, peers, depth);
  if (plan.games < Plan::kFewestGames) return plan;

  std::vector<CauseCost> ranked(plan.causes.values.begin(), plan.causes.values.end());
  std::erase_if(ranked, [](const CauseCost& cost) { return cost.times == 0 || cost.games < Plan::kFewestGames; });
  std::stable_sort(ranked.begin(), ranked.end(), [](const CauseCost& a, const CauseCost& b) {
    return std::pair(a.stands_out(), worth_of(a)) > std::pair(b.stands_out(), worth_of(b));
  });
  constexpr std::size_t kItems = 3;
  bool has_clock_item = false;
  for (const CauseCost& cost : ranked) {
    const bool is_clock_item =
        cost.cause == Cause::TimeTrouble || cost.cause == Cause::LosingOnTime || cost.cause == Cause::BurningTime;
    if (plan.items.size() == kItems || (is_clock_item && std::exchange(has_clock_item, true))) continue;
    PlanItem& item = plan.items.emplace_back(PlanItem{cost});
    add_examples(item, accounts);
    add_trend(item, entries.last(plan.dated_games), peers, depth);
  }
  plan.strength = strength_of(plan);
  return plan;
}

}  // namespace blindspot::study
