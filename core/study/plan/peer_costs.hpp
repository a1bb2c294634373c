#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/study/plan/cause.hpp"
#include "core/study/plan/game_costs.hpp"

namespace blindspot::study {

/// The points that players lose in a game by each cause: a log-linear model of their rating and time control.
struct PeerCosts {
  static constexpr std::string_view kKind = "peers";
  /// The weights are fitted on searches of the first depth, and `deep_factor` carries them to the second.
  static constexpr int kShallowDepth = 8;
  static constexpr int kFullDepth = 14;

  using Inputs = std::array<double, 7>;
  static Inputs inputs_of(const Circumstances& circumstances);

  struct Fit {
    Inputs weights{};
    double deep_factor = 1;
    double dispersion = 0.3;  ///< the variance of a game's cost over its mean, in points
    bool is_known = true;     ///< a model may be older than a cause
  };

  static PeerCosts load(std::string_view file);
  std::string save() const;

  /// In one game that is searched to `depth`.
  double points_lost_by(Cause cause, const Circumstances& circumstances, int depth) const;

  ByCause<Fit> fits;
};

}  // namespace blindspot::study
