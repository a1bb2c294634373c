#include <cstddef>
#include <memory>
#include <vector>

#include "core/chess/player.hpp"
#include "core/human/forecaster.hpp"
#include "core/training/played_games.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/game_samples.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/tables/scoreboard.hpp"

namespace blindspot::lab {
namespace {

struct EvaluateMistakesOptions {
  cli::ModelJob job;
  Sampling sampling{.every = 5};
};

void evaluate(const EvaluateMistakesOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.job;
  const api::Config settings = api::load_config(job.sources);
  api::Output output(job.output, job.files);
  api::GameInput input = options.sampling.selection.open(job.files, console, job.sources);
  const human::HumanModels models = cli::make_models(job.models, api::ModelSet::human_kinds(), console).human();
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job(), !job.no_engine);
  auto board = Scoreboard::for_chances("evaluated moves");
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return next_rated_game(input, settings.rating); },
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

cli::Command evaluate_mistakes_command() {
  const auto options = std::make_shared<EvaluateMistakesOptions>();
  cli::Command command{"mistakes",
                       "The chance that the next move loses 10 Win% points, against the games' own [%eval]"};
  command.add(cli::no_engine_flag(options->job.no_engine))
      .add(options->job.flags("games", "Rated games with [%eval]"))
      .add(options->sampling.flags());
  command.run = [options](cli::Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot::lab
