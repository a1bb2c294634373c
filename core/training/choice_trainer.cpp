#include "core/training/choice_trainer.hpp"

#include <algorithm>
#include <cstddef>
#include <future>
#include <utility>

#include "core/learn/adam.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/stored_matrix.hpp"

namespace blindspot::training {
namespace {

/// Situations run together: enough to reuse the dense weights, few enough to stay near the processor.
constexpr std::size_t kChunk = 32;
constexpr float kWeightDecay = 0.03F;

learn::ChoiceNetwork initial_network(learn::ChoiceShape shape, std::uint64_t seed) {
  Random random(seed);
  return {shape, random};
}

ChoiceFit on_threads(std::size_t threads, const std::function<ChoiceFit(std::size_t)>& work) {
  std::vector<std::future<ChoiceFit>> others;
  for (std::size_t thread = 1; thread < threads; ++thread)
    others.push_back(std::async(std::launch::async, work, thread));
  ChoiceFit fit = work(0);
  for (auto& other : others) fit += other.get();
  return fit;
}

}  // namespace

ChoiceTrainer::ChoiceTrainer(learn::ChoiceShape shape, std::uint64_t seed, int threads)
    : seed_(seed),
      network_(initial_network(shape, seed)),
      means_(learn::ChoiceNetwork::zero_layers(shape)),
      variances_(means_),
      gradients_(threads, ChoiceGradient(shape)) {}

ChoiceFit ChoiceTrainer::step(const Examples& examples, float rate) {
  const ChoiceGradient::Transposes transposes(network_);
  const std::size_t threads = gradients_.size();
  const ChoiceFit fit = on_threads(threads, [&](std::size_t thread) {
    ChoiceFit own;
    learn::ChoiceInputs inputs;
    std::vector<ChoiceOutcome> outcomes(kChunk);
    for (std::size_t offset = thread * kChunk; offset < kBatchSize; offset += threads * kChunk) {
      const std::size_t first = steps_done_ * kBatchSize + offset;
      Random random((seed_ << 40) + first);  // by example, so that neither threads nor a restart change the draws
      inputs.clear();
      for (std::size_t i = 0; i < kChunk; ++i) outcomes[i] = examples(first + i, inputs, random);
      own += gradients_[thread].add(network_, transposes, inputs, outcomes, random);
    }
    return own;
  });
  ++steps_done_;
  on_threads(threads, [&](std::size_t thread) {
    update_weights(thread, rate);
    return ChoiceFit();
  });
  return fit;
}

void ChoiceTrainer::update_weights(std::size_t thread, float rate) {
  constexpr std::size_t kSlice = 4096;  // floats: summed and then used while still in the cache
  const learn::AdamStep adam{steps_done_, rate, kWeightDecay, 1.0F / kBatchSize};
  for (std::size_t layer = 0; layer < learn::ChoiceNetwork::kLayerCount; ++layer) {
    const std::size_t size = means_[layer].values().size();
    for (std::size_t first = thread * kSlice; first < size; first += gradients_.size() * kSlice) {
      const auto slice = [&](learn::ChoiceNetwork::Layers& of) {
        return of[layer].values().subspan(first, std::min(kSlice, size - first));
      };
      const auto total = slice(gradients_[0].sums());
      for (std::size_t other = 1; other < gradients_.size(); ++other) {
        const auto part = slice(gradients_[other].sums());
        for (std::size_t i = 0; i < total.size(); ++i) total[i] += std::exchange(part[i], 0.0F);
      }
      adam.apply(slice(network_.layers()), total, slice(means_), slice(variances_));
    }
  }
}

ChoiceFit ChoiceTrainer::measure(const Examples& examples, std::size_t count) const {
  return on_threads(gradients_.size(), [&](std::size_t thread) {
    ChoiceFit fit;
    learn::ChoiceInputs inputs;
    learn::ChoiceNetwork::Activations activations;
    Random random(seed_);
    for (std::size_t number = thread; number < count; number += gradients_.size()) {
      inputs.clear();
      const ChoiceOutcome outcome = examples(number, inputs, random);
      network_.run(inputs, activations);
      fit.add(learn::ChoiceNetwork::score(activations.last, 0, inputs.options.lists(),
                                          network_.profile(outcome.conditioning)),
              outcome);
    }
    return fit;
  });
}

void ChoiceTrainer::save_state(learn::ModelWriter& writer) const {
  writer.put(steps_done_);
  for (const auto* layers : {&network_.layers(), &means_, &variances_}) put_exactly(writer, *layers);
}

void ChoiceTrainer::restore_state(learn::ModelReader& reader) {
  steps_done_ = reader.get<std::uint64_t>();
  for (auto* layers : {&network_.layers(), &means_, &variances_}) get_exactly(reader, *layers);
}

}  // namespace blindspot::training
