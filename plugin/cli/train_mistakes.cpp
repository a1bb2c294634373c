#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_samples.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/training_job.hpp"

namespace blindspot {
namespace {

struct TrainMistakesOptions {
  TrainingJob training;
  Sampling sampling;
  std::optional<std::size_t> evaluated_after;
};

void train(const TrainMistakesOptions& options, Console& console) {
  const ModelJob& job = options.training.job;
  const Settings settings = load_settings(job.sources);
  Output output(options.training.model_path(), job.files);
  GameInput input(job.files, console, options.sampling.selection);
  const Policy policy = options.training.policy();
  Batch batch(settings.pool, console);
  MistakeModel::Examples examples;
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return next_rated_game(input, [](const PlayedGame& /*game*/) { return true; }); },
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
              const PlayedGame& played = game.played;
              for (const SampledMove& sample : samples) {
                examples.add(sample.evidence(), played.player(sample.ply), played.history().moves()[sample.ply],
                             played.was_mistake(sample.ply), game.origin.game);
              }
              console.advance(static_cast<double>(played.plies() + 1));
            });
  output.write(
      MistakeModel::train(examples, options.training.seed, report_to(console), options.training.by_group).save());
  output.commit();
}

}  // namespace

Command train_mistakes_command() {
  const auto options = std::make_shared<TrainMistakesOptions>();
  Command command{"mistakes", "The move played and the chance of a mistake in any position, given a shallow search"};
  command.add(options->training.flags("games", "Rated games, some of them with [%eval]"))
      .add(options->sampling.flags())
      .add(number_flag("--evaluated-after",
                       "After the first N games, use only moves with [%eval] in undecided positions", 0, 100'000'000,
                       options->evaluated_after));
  command.run = [options](Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot
