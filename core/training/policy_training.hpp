#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/player.hpp"
#include "core/human/network_policy.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/training/choice_gradient.hpp"
#include "core/training/choice_trainer.hpp"
#include "core/training/played_games.hpp"

namespace blindspot::training {

struct PolicyTrainingPlan {
  double epochs = 2;
  /// The first games are not learnt from. They give the validation curve, and other models can be trained on them
  /// without meeting a policy that has seen their moves.
  std::size_t held_out_games = 0;
  std::uint64_t seed = 1;
  int threads = 1;
};

/// One run of training, advanced step by step by a caller that shows progress and keeps checkpoints.
class PolicyTraining {
 public:
  /// Throws ModelError if the games leave nothing to learn from or to validate on.
  PolicyTraining(std::vector<PlayedGame> games, const PolicyTrainingPlan& plan);

  std::uint64_t steps_done() const { return trainer_.steps_done(); }
  std::uint64_t steps_planned() const { return steps_planned_; }
  ChoiceFit step();
  ChoiceFit validate() const;
  human::NetworkPolicy policy() const { return human::NetworkPolicy(trainer_.network()); }

  std::string checkpoint() const;
  /// Throws ModelError if the checkpoint is from other games or another seed.
  void resume(std::string_view checkpoint);

 private:
  ChoiceOutcome describe(PlyOfGame example, const Player& player, learn::ChoiceInputs& inputs) const;
  float learning_rate() const;

  std::vector<PlayedGame> games_;
  std::vector<PlyOfGame> training_;  // shuffled
  std::vector<PlyOfGame> validation_;
  std::uint64_t fingerprint_ = 0;
  std::uint64_t steps_planned_ = 0;
  ChoiceTrainer trainer_;
};

}  // namespace blindspot::training
