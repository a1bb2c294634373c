#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/learn/kernels.hpp"
#include "core/learn/shortlist_network.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/training/choice_gradient.hpp"

namespace blindspot::training {

/// One choice from a shortlist whose first entry stands for all other options.
struct ShortlistExample {
  learn::Shortlist list;
  std::vector<learn::Logits> prior_logits;
  learn::Conditioning conditioning;
  std::size_t chosen = 0;
  /// Against the entry's: the option's log-odds of mistake, and the log of its chance. Both are 0 but for the first.
  learn::Logits within_entry{};
  std::optional<bool> mistake;
  float share = 1;  ///< of such players who take the option; what the others take is not known

  /// The chance of the option, from those of the entries. It stays clear of 0 and 1.
  double chance(std::span<const float> chances) const;

  void add_to(ChoiceFit& fit, std::span<const learn::Logits> logits) const;
};

/// Back-propagation of the two log losses through a ShortlistNetwork. One for each thread.
class ShortlistGradient {
 public:
  using Layers = learn::ShortlistNetwork::Layers;

  /// The dense layers flipped, which all threads share while the weights stand still.
  static Layers transposes_of(const learn::ShortlistNetwork& network);

  explicit ShortlistGradient(learn::ShortlistShape shape) : sums_(learn::ShortlistNetwork::zero_layers(shape)) {}

  /// Learns nothing.
  ChoiceFit measure(const learn::ShortlistNetwork& network, std::span<const ShortlistExample> examples);
  ChoiceFit add(const learn::ShortlistNetwork& network, const Layers& transposes,
                std::span<const ShortlistExample> examples);

  Layers& sums() { return sums_; }

 private:
  void back_through_outputs(std::span<const ShortlistExample> examples);
  void back_through_block(std::size_t number, const Layers& transposes);
  void back_through_attention(const learn::ShortlistNetwork::Activations::Block& block);
  void back_through_normalising(const learn::ShortlistNetwork::Normalised& normalised,
                                std::optional<std::size_t> scale);
  void back_through_inputs(std::span<const ShortlistExample> examples);

  Layers sums_;
  learn::Matrix embeddings_;
  learn::ShortlistNetwork::Embedded entries_;
  learn::ShortlistNetwork::Questions questions_;
  learn::ShortlistNetwork::Activations forward_;
  // The slopes of the loss.
  learn::Matrix stream_, normalised_, units_, attended_, queries_, profiles_;
};

}  // namespace blindspot::training
