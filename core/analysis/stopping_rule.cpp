#include "core/analysis/stopping_rule.hpp"

#include <cmath>

#include "core/analysis/judgement.hpp"

namespace blindspot {
namespace {

/// The spread of a number over the last three iterations.
template <class Measure>
double recent_swing(Trace trace, Measure measure) {
  double low = measure(trace.back());
  double high = low;
  for (const Iteration& iteration : trace.last(std::min<std::size_t>(trace.size(), 3))) {
    low = std::min(low, measure(iteration));
    high = std::max(high, measure(iteration));
  }
  return high - low;
}

double extent(const Reach& reach, Trace trace, double swing, bool labelled, int ceiling) {
  const Iteration& last = trace.back();
  // Stockfish with two lines. The clamp keeps an engine that counts differently from upsetting the rule.
  const double usual_nodes = 7600 * std::pow(1.8, last.depth - 8);
  const double dearness = std::clamp(static_cast<double>(last.nodes) / usual_nodes, 0.1, 4.0);
  const double imbalance = std::abs(last.best().score.clamped(1000)) / 500.0;
  return std::max(0.0, reach.base + reach.swing * swing + reach.decided * imbalance) *
         std::pow((ceiling - last.depth) / 6.0, reach.fading) * std::pow(dearness, -reach.thrift) *
         (labelled ? reach.labelled : 1);
}

}  // namespace

bool StoppingRule::only_move_in_doubt(Trace trace, OnlyMoveRule rule, int ceiling) const {
  const auto margin = rule.margin(trace.back());
  if (!margin || trace.back().depth >= ceiling) return false;
  if (*margin > 0 && trace.back().depth < confirming_depth(ceiling)) return true;
  const double swing = recent_swing(trace, [&](const Iteration& iteration) -> double {
    return std::clamp(rule.margin(iteration).value_or(0), -400, 400);
  });
  return std::abs(*margin) < effort * extent(gap, trace, swing, *margin > 0, ceiling);
}

bool StoppingRule::judgement_in_doubt(Trace trace, double lost, int ceiling) const {
  if (trace.back().depth >= ceiling) return false;
  const double swing =
      recent_swing(trace, [](const Iteration& iteration) { return iteration.best().score.win_percent(); });
  const auto off = [&](Judgement judgement) { return std::abs(lost - least_drop(judgement)); };
  // Whether a move is a mistake at all matters most; the other two borders get a fifth of its reach.
  const double margin =
      std::min({off(Judgement::Mistake), 5 * off(Judgement::Inaccuracy), 5 * off(Judgement::Blunder)});
  return margin < effort * extent(drop, trace, swing, lost >= least_drop(Judgement::Mistake), ceiling);
}

}  // namespace blindspot
