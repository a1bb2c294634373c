#include "core/analysis/stopping_rule.hpp"

#include <cmath>
#include <cstddef>

#include "core/analysis/judgement.hpp"

namespace blindspot::analysis {
namespace {

/// The spread of a number over the last three iterations.
template <class Measure>
double recent_swing(Iterations iterations, Measure measure) {
  double low = measure(iterations.back());
  double high = low;
  for (const Iteration& iteration : iterations.last(std::min<std::size_t>(iterations.size(), 3))) {
    low = std::min(low, measure(iteration));
    high = std::max(high, measure(iteration));
  }
  return high - low;
}

double extent(const Uncertainty& uncertainty, Iterations iterations, double swing, bool labelled, int ceiling) {
  const Iteration& last = iterations.back();
  // Stockfish with two lines. The clamp keeps an engine that counts differently from upsetting the rule.
  const double usual_nodes = 7600 * std::pow(1.8, last.depth - 8);
  const double relative_cost = std::clamp(static_cast<double>(last.nodes) / usual_nodes, 0.1, 4.0);
  const double imbalance = std::abs(last.best().score.clamped(1000)) / 500.0;
  return std::max(0.0, uncertainty.base + uncertainty.swing * swing + uncertainty.decided * imbalance) *
         std::pow((ceiling - last.depth) / 6.0, uncertainty.depth_exponent) *
         std::pow(relative_cost, -uncertainty.cost_exponent) * (labelled ? uncertainty.labelled : 1);
}

}  // namespace

bool StoppingRule::only_move_in_doubt(Iterations iterations, OnlyMoveRule rule, int ceiling) const {
  const auto margin = rule.margin(iterations.back());
  if (!margin || iterations.back().depth >= ceiling) return false;
  if (*margin > 0 && iterations.back().depth < confirming_depth(ceiling)) return true;
  const double swing = recent_swing(iterations, [&](const Iteration& iteration) -> double {
    return std::clamp(rule.margin(iteration).value_or(0), -400, 400);
  });
  return std::abs(*margin) < effort * extent(gap, iterations, swing, *margin > 0, ceiling);
}

bool StoppingRule::has_screened(Iterations iterations, OnlyMoveRule rule, int ceiling) const {
  const int depth = iterations.back().depth;
  const auto margin = rule.margin(iterations.back());
  if (!margin) return true;
  if (depth >= kLeastDepth) return !only_move_in_doubt(iterations, rule, ceiling);
  // The share of the gap that has to show: a sixth at depth 4, and a ninth more with each ply.
  return depth >= 4 && *margin + rule.gap < rule.gap * (1.0 / 6 + (depth - 4) / 9.0);
}

bool StoppingRule::has_cleared(Score best, Iterations after, int ceiling) const {
  const Score played = -after.back().best().score;
  if (after.back().depth < confirming_depth(ceiling) || (best.mates() && !played.mates())) return false;
  // A move that seems to gain is no safer: one of the two searches has overlooked something.
  const double lost = drop(best, played);
  return lost < least_drop(Judgement::Inaccuracy) - 1.5 * effort && lost > -least_drop(Judgement::Inaccuracy);
}

}  // namespace blindspot::analysis
