#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/human/mistake_model.hpp"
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

struct TrainMistakesOptions {
  TrainingJob training;
  Sampling sampling;
  std::optional<std::size_t> evaluated_after;
};

void train(const TrainMistakesOptions& options, cli::Console& console) {
  SampledRun run(options.training, options.sampling, console);
  human::MistakeModel::Examples examples;
  run.batch.run([&] { return next_rated_game(run.input, run.settings.rating); },
                [&](const RatedGame& game) {
                  std::vector<std::size_t> plies;
                  for (std::size_t ply = 0; ply < game.played.plies(); ++ply) {
                    const bool needs_truth = options.evaluated_after && game.origin.index > *options.evaluated_after;
                    if (options.sampling.takes(game, ply) && (!needs_truth || game.played.is_open(ply)))
                      plies.push_back(ply);
                  }
                  return sample_moves(game.played, plies, run.policy, run.settings, run.batch.evaluator());
                },
                [&](const RatedGame& game, const std::vector<SampledMove>& samples) {
                  const training::PlayedGame& played = game.played;
                  for (const SampledMove& sample : samples) {
                    examples.add(sample.evidence(), played.player(sample.ply), played.history().moves()[sample.ply],
                                 played.was_mistake(sample.ply), game.origin.game);
                  }
                  console.advance(static_cast<double>(played.plies() + 1));
                });
  const auto model =
      training::train_mistake_model(examples, options.training.seed, report_to(console), options.training.by_group);
  run.save(model);
}

}  // namespace

cli::Command train_mistakes_command() {
  const auto options = std::make_shared<TrainMistakesOptions>();
  cli::Command command{"mistakes",
                       "The move played and the chance of a mistake in any position, given a shallow search"};
  command.add(options->training.flags("games", "Rated games, some of them with [%eval]"))
      .add(options->sampling.flags())
      .add(cli::setting_flags("rating.", options->training.job.sources))
      .add(cli::number_flag("--evaluated-after",
                            "After the first N games, use only moves with [%eval] in undecided positions", 0,
                            100'000'000, options->evaluated_after));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
