#include <cstddef>
#include <memory>
#include <vector>

#include "core/human/game_states.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"
#include "core/training/human_models.hpp"
#include "core/training/played_games.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/lab/game_samples.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/sampled_run.hpp"
#include "plugin/lab/training_job.hpp"

namespace blindspot::lab {
namespace {

struct TrainOutcomeOptions {
  TrainingJob training;
  Sampling sampling{.every = 24};
};

void train(const TrainOutcomeOptions& options, cli::Console& console) {
  SampledRun run(options.training, options.sampling, console);
  human::OutcomeModel::Examples examples;
  run.batch.run([&] { return next_rated_game(run.input, run.settings.rating, &training::PlayedGame::is_finished); },
                [&](const RatedGame& game) {
                  std::vector<std::size_t> plies;
                  for (std::size_t ply = 1; ply <= game.played.plies(); ++ply) {
                    if (options.sampling.takes(game, ply)) plies.push_back(ply);
                  }
                  return human::sample_states(game.played.history(), game.played.ratings(), plies, run.policy,
                                              run.settings.analysis.limits, run.batch.evaluator());
                },
                [&](const RatedGame& game, const std::vector<human::SampledState>& states) {
                  for (const auto& [so_far, score] : states) {
                    if (score) examples.add(so_far, *score, game.played.winner(), game.origin.game);
                  }
                  console.advance(static_cast<double>(game.played.plies() + 1));
                });
  const auto model =
      training::train_outcome_model(examples, options.training.seed, report_to(console), options.training.by_group);
  run.save(model);
}

}  // namespace

cli::Command train_outcome_command() {
  const auto options = std::make_shared<TrainOutcomeOptions>();
  options->training.job.sources.command_defaults = api::kOutcomeDefaults;
  cli::Command command{"outcome", "Win, draw and loss chances between two people"};
  command.add(options->training.flags("games", "Finished, rated games"))
      .add(options->sampling.flags())
      .add(cli::setting_flags("rating.", options->training.job.sources));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
