#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/random.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/training/choice_gradient.hpp"

namespace blindspot::training {

/// Trains a ChoiceNetwork in steps, on several threads. Its whole state can be saved and restored.
class ChoiceTrainer {
 public:
  static constexpr std::size_t kBatchSize = 1024;

  /// Appends example `number` to the inputs and returns its outcome. Called from several threads at once.
  using Examples = std::function<ChoiceOutcome(std::size_t number, learn::ChoiceInputs&, Random&)>;

  ChoiceTrainer(learn::ChoiceShape shape, std::uint64_t seed, int threads);

  /// Learns from the examples numbered from `steps_done() * kBatchSize` on.
  ChoiceFit step(const Examples& examples, float rate);
  /// Measures the first `count` examples without learning.
  ChoiceFit measure(const Examples& examples, std::size_t count) const;

  std::uint64_t steps_done() const { return steps_done_; }
  const learn::ChoiceNetwork& network() const { return network_; }

  void save_state(learn::ModelWriter& writer) const;
  void restore_state(learn::ModelReader& reader);

 private:
  void update_weights(std::size_t thread, float rate);

  std::uint64_t seed_;
  std::uint64_t steps_done_ = 0;
  learn::ChoiceNetwork network_;
  learn::ChoiceNetwork::Layers means_;
  learn::ChoiceNetwork::Layers variances_;
  std::vector<ChoiceGradient> gradients_;
};

}  // namespace blindspot::training
