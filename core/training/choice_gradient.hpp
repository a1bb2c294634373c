#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/base/random.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/sparse_rows.hpp"

namespace blindspot::training {

/// What happened in one situation.
struct ChoiceOutcome {
  learn::Conditioning conditioning;
  std::size_t chosen = 0;  ///< counted among the situation's own options
  std::optional<bool> mistake;
};

/// Sums of how well the network predicted some choices.
struct ChoiceFit {
  double choice_loss = 0;
  double mistake_loss = 0;
  std::size_t choices = 0;
  std::size_t mistakes_known = 0;
  std::size_t top_hits = 0;

  void add(const learn::ChoiceNetwork::Scores& scores, const ChoiceOutcome& outcome);
  ChoiceFit& operator+=(const ChoiceFit& other);
};

/// Back-propagation of the two log losses, summed over as many situations as it is given. One for each thread.
class ChoiceGradient {
 public:
  /// The dense layers flipped, which all threads share while the weights stand still.
  struct Transposes {
    explicit Transposes(const learn::ChoiceNetwork& network);
    learn::Matrix tower, tower_out, hidden, last;
  };

  /// Options less likely than `always_above` are followed back only now and then, and weigh more when they are.
  /// That leaves the expected gradient as it is and saves most of the work.
  explicit ChoiceGradient(learn::ChoiceShape shape, float always_above = 0.04F)
      : sums_(learn::ChoiceNetwork::zero_layers(shape)), always_above_(always_above) {}

  ChoiceFit add(const learn::ChoiceNetwork& network, const Transposes& transposes, const learn::ChoiceInputs& inputs,
                std::span<const ChoiceOutcome> outcomes, Random& random);

  learn::ChoiceNetwork::Layers& sums() { return sums_; }

 private:
  struct Followed {
    std::size_t situation;
    std::size_t option;
    float choice_error;
    float mistake_error;
  };

  void back_through_head(std::span<const ChoiceOutcome> outcomes);
  void back_through_options(const learn::ChoiceNetwork& network, const Transposes& transposes,
                            const learn::ChoiceInputs& inputs);
  void back_through_tower(const Transposes& transposes, const learn::ChoiceInputs& inputs);

  learn::ChoiceNetwork::Layers sums_;
  float always_above_;
  learn::ChoiceNetwork::Activations forward_;
  learn::ChoiceNetwork::Activations errors_;  // option rows are those of `followed_`
  std::vector<learn::Matrix> profiles_;
  std::vector<Followed> followed_;
  learn::Matrix followed_rows_;
};

}  // namespace blindspot::training
