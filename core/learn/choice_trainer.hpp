#pragma once

#include <functional>

#include "core/learn/choice_gradient.hpp"

namespace blindspot {

/// Trains a ChoiceNetwork in steps, on several threads. Its whole state can be saved and restored.
class ChoiceTrainer {
 public:
  static constexpr std::size_t kBatchSize = 1024;

  /// Appends example `number` to the inputs and returns its outcome. Called from several threads at once.
  using Examples = std::function<ChoiceOutcome(std::size_t number, ChoiceInputs&, Random&)>;

  ChoiceTrainer(ChoiceShape shape, std::uint64_t seed, int threads);

  /// Learns from the examples numbered from `steps_done() * kBatchSize` on.
  ChoiceFit step(const Examples& examples, float rate);
  /// Measures the first `count` examples without learning.
  ChoiceFit measure(const Examples& examples, std::size_t count) const;

  std::uint64_t steps_done() const { return steps_done_; }
  const ChoiceNetwork& network() const { return network_; }

  void save_state(ModelWriter& writer) const;
  void restore_state(ModelReader& reader);

 private:
  void update_weights(std::size_t thread, float rate);

  std::uint64_t seed_;
  std::uint64_t steps_done_ = 0;
  ChoiceNetwork network_;
  ChoiceNetwork::Layers means_;
  ChoiceNetwork::Layers variances_;
  std::vector<ChoiceGradient> gradients_;
};

}  // namespace blindspot
