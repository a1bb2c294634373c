#include "core/learn/adam.hpp"

#include <cmath>
#include <cstddef>

#include "core/base/dispatch.hpp"

namespace blindspot::learn {

void AdamStep::apply(std::span<float> weights, std::span<float> gradient, std::span<float> mean,
                     std::span<float> variance) const {
  constexpr float kMeanMemory = 0.9F;
  constexpr float kVarianceMemory = 0.999F;
  // Keeps the moments of rows that are seldom used from decaying into subnormal numbers, which are very slow.
  constexpr float kTiny = 1e-15F;
  const auto steps = static_cast<double>(number);
  const auto step =
      static_cast<float>(rate * std::sqrt(1 - std::pow(kVarianceMemory, steps)) / (1 - std::pow(kMeanMemory, steps)));
  const float keep = 1 - rate * weight_decay;
  const float scale = gradient_scale;
  dispatch([&](auto /*lanes*/) {
#pragma omp simd
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const float slope = gradient[i] * scale + kTiny;
      gradient[i] = 0;
      mean[i] = kMeanMemory * mean[i] + (1 - kMeanMemory) * slope;
      variance[i] = kVarianceMemory * variance[i] + (1 - kVarianceMemory) * slope * slope;
      weights[i] = keep * weights[i] - step * mean[i] / (std::sqrt(variance[i]) + 1e-6F);
    }
  });
}

}  // namespace blindspot::learn
