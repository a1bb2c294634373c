#include "core/training/policy_training.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/features/policy_inputs.hpp"
#include "core/learn/model_file.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::training {
namespace {

constexpr std::string_view kCheckpointKind = "policy checkpoint";
/// The first plies repeat so often that a share of them teaches as much.
constexpr std::size_t kOpeningPlies = 10;
constexpr double kOpeningShare = 0.3;
constexpr std::size_t kMostValidationMoves = 30'000;

}  // namespace

PolicyTraining::PolicyTraining(std::vector<PlayedGame> games, const PolicyTrainingPlan& plan)
    : games_(std::move(games)), fingerprint_(plan.seed), trainer_(features::policy_shape(), plan.seed, plan.threads) {
  Random random(plan.seed);
  for (std::uint32_t game = 0; game < games_.size(); ++game) {
    const bool held_out = game < plan.held_out_games;
    for (std::uint32_t ply = 0; ply < games_[game].plies(); ++ply) {
      if (ply < kOpeningPlies && (held_out || !random.chance(kOpeningShare))) continue;
      (held_out ? validation_ : training_).push_back({game, ply});
      if (!held_out) fingerprint_ = fingerprint_ * 1'000'003 + games_[game].history().moves()[ply].to().number();
    }
  }
  if (training_.empty() || validation_.empty()) throw ModelError("too few rated games to train and validate a policy");
  random.shuffle(training_);
  random.shuffle(validation_);
  validation_.resize(std::min(validation_.size(), kMostValidationMoves));
  steps_planned_ = static_cast<std::uint64_t>(
      std::ceil(plan.epochs * static_cast<double>(training_.size()) / ChoiceTrainer::kBatchSize));
}

ChoiceOutcome PolicyTraining::describe(PlyOfGame example, const Player& player, learn::ChoiceInputs& inputs) const {
  const PlayedGame& game = games_[example.game];
  const tactics::PositionContext context(game.history().first(example.ply));
  const auto moves = legal_moves(context.position);
  features::add_policy_inputs(context, moves, inputs);
  const auto played = std::find(moves.begin(), moves.end(), game.history().moves()[example.ply]);
  return {features::policy_conditioning(player), static_cast<std::size_t>(played - moves.begin()),
          game.was_mistake(example.ply)};
}

/// A short warm-up, a plateau, and a straight fall to zero over the last 60%.
float PolicyTraining::learning_rate() const {
  constexpr double kPeak = 0.003;
  const auto done = static_cast<double>(steps_done());
  const auto planned = static_cast<double>(steps_planned_);
  return static_cast<float>(kPeak *
                            std::min({(done + 1) / std::min(200.0, planned / 10), 1.0, (1 - done / planned) / 0.6}));
}

ChoiceFit PolicyTraining::step() {
  const auto examples = [&](std::size_t number, learn::ChoiceInputs& inputs, Random& random) {
    const PlyOfGame example = training_[number % training_.size()];
    Player player = games_[example.game].player(example.ply);
    // In the Lichess data only extreme ratings lack a time control. Hiding it at random makes its absence mean nothing.
    if (random.chance(0.15)) player.time_control.reset();
    if (random.chance(0.1)) player.clock.reset();
    return describe(example, player, inputs);
  };
  return trainer_.step(examples, learning_rate());
}

ChoiceFit PolicyTraining::validate() const {
  const auto examples = [&](std::size_t number, learn::ChoiceInputs& inputs, Random& /*random*/) {
    const PlyOfGame example = validation_[number];
    return describe(example, games_[example.game].player(example.ply), inputs);
  };
  return trainer_.measure(examples, validation_.size());
}

std::string PolicyTraining::checkpoint() const {
  learn::ModelWriter writer(kCheckpointKind);
  writer.put(fingerprint_);
  trainer_.save_state(writer);
  return writer.finish();
}

void PolicyTraining::resume(std::string_view checkpoint) {
  learn::ModelReader reader(checkpoint, kCheckpointKind);
  if (reader.get<std::uint64_t>() != fingerprint_) throw ModelError("it is from other games or another seed");
  trainer_.restore_state(reader);
}

}  // namespace blindspot::training
