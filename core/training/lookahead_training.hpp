#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/human/network_policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/shortlist_network.hpp"
#include "core/training/choice_gradient.hpp"
#include "core/training/lookahead_examples.hpp"
#include "core/training/played_games.hpp"
#include "core/training/shortlist_gradient.hpp"

namespace blindspot::training {

struct LookaheadData {
  std::vector<PlayedGame> held_out;
  std::vector<PlayedGame> games;
  std::vector<RatedTactic> tactics;  ///< spread evenly among the games
};

/// One pass over the games, a block of them at a time, by a caller that shows progress and keeps checkpoints.
class LookaheadTraining {
 public:
  /// Throws ModelError if the games leave nothing to learn from or to validate on.
  LookaheadTraining(std::string_view glance_file, LookaheadData data, std::uint64_t seed, int threads);

  std::size_t games_done() const { return games_done_; }
  std::size_t games_planned() const { return order_.size(); }
  ChoiceFit learn_block();
  /// On the held-out games.
  ChoiceFit validate();
  ChoiceFit validate_glance() const;
  std::string model() const;

  std::string checkpoint() const;
  /// Throws ModelError if the checkpoint is from other games, another glance or another seed.
  void resume(std::string_view checkpoint);

 private:
  using Layers = learn::ShortlistNetwork::Layers;

  ChoiceFit step(std::span<const ShortlistExample> batch, float rate);
  void update(std::size_t layer, float rate, std::size_t batch_size);

  human::NetworkPolicy glance_;
  learn::Fingerprint glance_fingerprint_;
  LookaheadData data_;
  std::vector<std::size_t> order_;  // of the games, shuffled
  std::vector<ShortlistExample> validation_;
  std::uint64_t seed_;
  std::uint64_t identity_;
  std::uint64_t games_done_ = 0;
  std::uint64_t steps_done_ = 0;
  learn::ShortlistNetwork network_;
  Layers means_;
  Layers variances_;
  std::vector<ShortlistGradient> gradients_;
};

}  // namespace blindspot::training
