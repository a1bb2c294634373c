#include "core/training/peer_training.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace blindspot::training {
namespace {

using study::PeerCosts;

struct Row {
  PeerCosts::Inputs inputs;
  double points;
  double expected = 1;
};

/// Poisson regression by Newton steps on one weight at a time.
PeerCosts::Fit regression(std::vector<Row> rows) {
  // A prior of about 0.3 on each slope, at the usual dispersion. It steadies the rare causes.
  constexpr double kRidge = 3;
  constexpr int kSweeps = 100;
  PeerCosts::Fit fit;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t at = 0; at < fit.weights.size(); ++at) {
      const double ridge = at == 0 ? 1e-3 : kRidge;
      double slope = -ridge * fit.weights[at];
      double curvature = ridge;
      for (const Row& row : rows) {
        slope += row.inputs[at] * (row.points - row.expected);
        curvature += row.inputs[at] * row.inputs[at] * row.expected;
      }
      const double step = std::clamp(slope / curvature, -1.0, 1.0);
      fit.weights[at] += step;
      for (Row& row : rows) row.expected *= std::exp(step * row.inputs[at]);
    }
  }
  double squares = 0;
  double points = 0;
  for (const Row& row : rows) {
    squares += (row.points - row.expected) * (row.points - row.expected);
    points += row.points;
  }
  if (points > 0 && squares > 0) fit.dispersion = squares / points;
  return fit;
}

}  // namespace

PeerCosts fit_peer_costs(std::span<const CostedGame> games) {
  PeerCosts peers;
  for (const study::Cause cause : study::kCauses) {
    std::vector<Row> rows;
    for (const auto& [shallow, deep] : games) {
      if (const auto points = shallow.points_lost_by(cause))
        rows.push_back({PeerCosts::inputs_of(shallow.circumstances), *points});
    }
    peers.fits[cause] = regression(std::move(rows));

    // Points on both sides, so that a rare cause keeps a factor near 1.
    double at_full_depth = 5;
    double at_shallow_depth = 5;
    for (const auto& [shallow, deep] : games) {
      if (!deep) continue;
      at_full_depth += deep->points_lost_by(cause).value_or(0);
      at_shallow_depth += shallow.points_lost_by(cause).value_or(0);
    }
    peers.fits[cause].deep_factor = at_full_depth / at_shallow_depth;
  }
  return peers;
}

void refit_losing_on_time(PeerCosts& peers, std::span<const FlagFall> sides) {
  std::vector<Row> rows;
  for (const auto& [circumstances, points, is_regular] : sides) {
    rows.push_back({PeerCosts::inputs_of(circumstances), points});
    rows.back().inputs.back() = 0;
  }
  // None of these games is from the early pool, so its weight stays, and the others keep their level.
  PeerCosts::Fit& fit = peers.fits[study::Cause::LosingOnTime];
  const double early_pool = fit.weights.back();
  fit = regression(std::move(rows));
  fit.weights.back() = early_pool;
  fit.weights[0] += early_pool / 2;
  double seen = 0;
  double expected = 0;
  for (const auto& [circumstances, points, is_regular] : sides) {
    if (!is_regular) continue;
    seen += points;
    expected += peers.points_lost_by(study::Cause::LosingOnTime, circumstances, PeerCosts::kShallowDepth);
  }
  if (seen > 0) fit.weights[0] += std::log(seen / expected);
}

}  // namespace blindspot::training
