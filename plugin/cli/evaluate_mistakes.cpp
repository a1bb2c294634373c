#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_samples.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/scoreboard.hpp"

namespace blindspot {
namespace {

struct EvaluateMistakesOptions {
  ModelJob job;
  Sampling sampling{.every = 5};
};

void evaluate(const EvaluateMistakesOptions& options, Console& console) {
  const ModelJob& job = options.job;
  const Settings settings = load_settings(job.sources);
  Output output(job.output, job.files);
  GameInput input(job.files, console, options.sampling.selection);
  const HumanModels models = ModelShelf(job.models).human();
  Batch batch(settings.pool, console, !job.no_engine);
  auto board = Scoreboard::for_chances("evaluated moves");
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return next_rated_game(input, [](const PlayedGame& /*game*/) { return true; }); },
            [&](const RatedGame& game) {
              std::vector<std::size_t> plies;
              for (std::size_t ply = 0; ply < game.played.plies(); ++ply) {
                if (options.sampling.takes(game, ply) && game.played.is_open(ply)) plies.push_back(ply);
              }
              return sample_moves(game.played, plies, models.policy, settings, batch.evaluator());
            },
            [&](const RatedGame& game, const std::vector<SampledMove>& samples) {
              for (const SampledMove& sample : samples) {
                const Player player = game.played.player(sample.ply);
                const bool mistake = *game.played.was_mistake(sample.ply);
                board.add(game.origin.game, player.rating,
                          {{"Blindspot", models.mistakes.mistake_chance(sample.evidence(), player), mistake},
                           {"policy alone", sample.view.odds(player).mistake_chance(), mistake}});
              }
              console.advance(static_cast<double>(game.played.plies() + 1));
            });
  output.write(board.text());
  output.commit();
}

}  // namespace

Command evaluate_mistakes_command() {
  const auto options = std::make_shared<EvaluateMistakesOptions>();
  Command command{"mistakes", "The chance that the next move loses 10 Win% points, against the games' own [%eval]"};
  command.add(no_engine_flag(options->job.no_engine))
      .add(options->job.flags("games", "Rated games with [%eval]"))
      .add(options->sampling.flags());
  command.run = [options](Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot
