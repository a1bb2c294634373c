#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/human/mistake_model.hpp"
#include "core/human/policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/training/human_models.hpp"
#include "core/training/played_games.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/game_samples.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/training_job.hpp"

namespace blindspot::lab {
namespace {

struct TrainMistakesOptions {
  TrainingJob training;
  Sampling sampling;
  std::optional<std::size_t> evaluated_after;
};

void train(const TrainMistakesOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.training.job;
  const api::Config settings = api::load_config(job.sources);
  api::Output output(options.training.model_path(), job.files);
  api::GameInput input = options.sampling.selection.open(job.files, console, job.sources);
  const human::Policy policy = options.training.policy(console);
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job());
  human::MistakeModel::Examples examples;
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return next_rated_game(input, settings.rating); },
            [&](const RatedGame& game) {
              std::vector<std::size_t> plies;
              for (std::size_t ply = 0; ply < game.played.plies(); ++ply) {
                const bool needs_truth = options.evaluated_after && game.origin.index > *options.evaluated_after;
                if (options.sampling.takes(game, ply) && (!needs_truth || game.played.is_open(ply)))
                  plies.push_back(ply);
              }
              return sample_moves(game.played, plies, policy, settings, batch.evaluator());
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
  output.write(learn::fitted_on(policy.fingerprint(), model.save()));
  output.commit();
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
