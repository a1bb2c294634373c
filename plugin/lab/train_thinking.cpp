#include <fmt/core.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/chess/clocks.hpp"
#include "core/chess/player.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/policy.hpp"
#include "core/human/thinking_model.hpp"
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

struct TrainThinkingOptions {
  TrainingJob training;
  Sampling sampling;
};

struct TimedMove {
  human::ThinkingInputs inputs;
  double seconds;
};

std::vector<TimedMove> timed_moves_of(const api::InputGame& record, std::size_t every, const human::Policy& policy,
                                      const api::Config& settings, analysis::Evaluator& evaluator) {
  const Game& game = record.game;
  const GameClocks clocks(game);
  const History whole = game.history();
  std::vector<TimedMove> moves;
  for (std::size_t ply = record.origin.index % every; ply < whole.plies(); ply += every) {
    if (!clocks.moves[ply].spent || whole.moves()[ply].is_null()) continue;
    const History history = whole.first(ply);
    const Color mover = history.current().turn();
    const human::Rating rating = settings.rating.rating_of(game, mover);
    const auto clock = human::ClockFace::at(clocks, ply, mover);
    if (!clock || rating.assumed) continue;
    const analysis::Search search = evaluator.search(human::shallow_search(history, settings.analysis.limits));
    moves.push_back({{policy, history, player_at(game, ply, rating.on_lichess()), *clock, search.iterations},
                     *clocks.moves[ply].spent});
  }
  return moves;
}

void train(const TrainThinkingOptions& options, cli::Console& console) {
  SampledRun run(options.training, options.sampling, console);
  learn::Dataset examples;
  run.batch.run([&] { return run.input.next(); },
                [&](const api::InputGame& record) {
                  return timed_moves_of(record, options.sampling.every, run.policy, run.settings,
                                        *run.batch.evaluator());
                },
                [&](const api::InputGame& record, const std::vector<TimedMove>& moves) {
                  for (const auto& [inputs, seconds] : moves)
                    examples.add(inputs.features, inputs.label_of(seconds), record.origin.game);
                  console.advance(static_cast<double>(record.game.main_line.moves.size() + 1));
                });
  const auto model = human::ThinkingModel::train(examples, options.training.seed, run.settings.pool.jobs);
  run.save(model);
  console.show(fmt::format("learnt from {} moves\n", examples.size()));
}

}  // namespace

cli::Command train_thinking_command() {
  const auto options = std::make_shared<TrainThinkingOptions>();
  cli::Command command{"thinking", "How long people think in a position"};
  command.add(options->training.flags("games", "Rated games with clock times"))
      .add(options->sampling.flags())
      .add(cli::setting_flags("rating.", options->training.job.sources));
  std::erase_if(command.flags, [](const cli::Flag& flag) { return flag.name == "--by-group"; });
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
