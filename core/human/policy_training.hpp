#pragma once

#include "core/human/played_games.hpp"
#include "core/human/policy.hpp"
#include "core/learn/choice_trainer.hpp"

namespace blindspot {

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
  Policy policy() const { return Policy(trainer_.network()); }

  std::string checkpoint() const;
  /// Throws ModelError if the checkpoint is from other games or another seed.
  void resume(std::string_view checkpoint);

 private:
  ChoiceOutcome describe(PlyOfGame example, const Player& player, ChoiceInputs& inputs) const;
  float learning_rate() const;

  std::vector<PlayedGame> games_;
  std::vector<PlyOfGame> training_;  // shuffled
  std::vector<PlyOfGame> validation_;
  std::uint64_t fingerprint_ = 0;
  std::uint64_t steps_planned_ = 0;
  ChoiceTrainer trainer_;
};

}  // namespace blindspot
