#include "core/study/plan/peer_costs.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "core/learn/model_file.hpp"

namespace blindspot::study {

PeerCosts::Inputs PeerCosts::inputs_of(const Circumstances& circumstances) {
  // Seconds for 40 moves, by speed. A game that does not say is taken as rapid.
  constexpr std::array kUsualDuration{90, 300, 700, 2400, 3600};
  const auto& control = circumstances.time_control;
  const int duration = control ? control->expected_duration()
                               : kUsualDuration[static_cast<std::size_t>(circumstances.speed.value_or(Speed::Rapid))];
  // Beyond these ranges there are too few games to learn from.
  const double rating = (std::clamp(circumstances.rating, 900, 2300) - 1600) / 400.0;
  const double time = std::log(std::clamp(duration, 60, 3600) / 480.0);
  const bool has_increment = !control || control->increment > 0;
  return {
      1, rating, rating * rating, time, time * time, has_increment ? 0.5 : -0.5, circumstances.early_pool ? 0.5 : -0.5};
}

PeerCosts PeerCosts::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  PeerCosts peers;
  std::string id = reader.get_text();
  for (const Cause cause : kCauses) {
    Fit& fit = peers.fits[cause];
    fit.is_known = id == text_of(cause).id;
    if (!fit.is_known) continue;
    const auto weights = reader.get_numbers<double>(fit.weights.size());
    std::copy(weights.begin(), weights.end(), fit.weights.begin());
    const auto factors = reader.get_numbers<double>(2);
    learn::ModelReader::require(factors[0] > 0 && factors[1] > 0);
    fit.deep_factor = factors[0];
    fit.dispersion = factors[1];
    id = reader.is_at_end() ? "" : reader.get_text();
  }
  learn::ModelReader::require(id.empty());
  return peers;
}

std::string PeerCosts::save() const {
  learn::ModelWriter writer(kKind);
  for (const Cause cause : kCauses) {
    const Fit& fit = fits[cause];
    writer.put_text(text_of(cause).id);
    writer.put_list<double>(fit.weights);
    writer.put_list<double>(std::array{fit.deep_factor, fit.dispersion});
  }
  return writer.finish();
}

double PeerCosts::points_lost_by(Cause cause, const Circumstances& circumstances, int depth) const {
  const Fit& fit = fits[cause];
  const Inputs inputs = inputs_of(circumstances);
  const double deep = std::clamp(static_cast<double>(depth - kShallowDepth) / (kFullDepth - kShallowDepth), 0.0, 1.0);
  return std::exp(std::inner_product(inputs.begin(), inputs.end(), fit.weights.begin(), 0.0)) *
         std::pow(fit.deep_factor, deep);
}

}  // namespace blindspot::study
