#pragma once

#include <cstdint>
#include <span>

namespace blindspot::learn {

/// One step of Adam with decoupled weight decay (Kingma and Ba; Loshchilov and Hutter).
struct AdamStep {
  std::uint64_t number;  ///< from 1
  float rate;
  float weight_decay;
  float gradient_scale;  ///< one over the batch size

  /// The four spans are equally long. Leaves the gradient at zero, ready for the next batch.
  void apply(std::span<float> weights, std::span<float> gradient, std::span<float> mean,
             std::span<float> variance) const;
};

}  // namespace blindspot::learn
