#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_samples.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/training_job.hpp"

namespace blindspot {
namespace {

struct TrainOutcomeOptions {
  TrainingJob training;
  Sampling sampling{.every = 24};
};

void train(const TrainOutcomeOptions& options, Console& console) {
  const ModelJob& job = options.training.job;
  const Settings settings = load_settings(job.sources);
  Output output(options.training.model_path(), job.files);
  GameInput input(job.files, console, options.sampling.selection);
  const Policy policy = options.training.policy();
  Batch batch(settings.pool, console);
  OutcomeModel::Examples examples;
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return next_rated_game(input, &PlayedGame::is_finished); },
            [&](const RatedGame& game) {
              std::vector<std::size_t> plies;
              for (std::size_t ply = 1; ply <= game.played.plies(); ++ply) {
                if (options.sampling.takes(game, ply)) plies.push_back(ply);
              }
              return sample_states(game.played.history(), game.played.ratings(), plies, policy,
                                   settings.analysis.limits, batch.evaluator());
            },
            [&](const RatedGame& game, const std::vector<SampledState>& states) {
              for (const auto& [so_far, score] : states) {
                if (score) examples.add(so_far, *score, game.played.winner(), game.origin.game);
              }
              console.advance(static_cast<double>(game.played.plies() + 1));
            });
  output.write(
      OutcomeModel::train(examples, options.training.seed, report_to(console), options.training.by_group).save());
  output.commit();
}

}  // namespace

Command train_outcome_command() {
  const auto options = std::make_shared<TrainOutcomeOptions>();
  options->training.job.sources.command_defaults = kOutcomeDefaults;
  Command command{"outcome", "Win, draw and loss chances between two people"};
  command.add(options->training.flags("games", "Finished, rated games")).add(options->sampling.flags());
  command.run = [options](Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot
