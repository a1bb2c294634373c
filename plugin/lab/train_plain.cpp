#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/human/forecaster.hpp"
#include "core/human/plain_model.hpp"
#include "core/human/policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/training/predictor_training.hpp"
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

struct TrainPlainOptions {
  TrainingJob training;
  std::optional<std::size_t> openings_after;
};

struct PlainExample {
  learn::Features features;
  bool missed;
};

std::vector<PlainExample> plain_examples_of(const training::PlayedGame& game, std::size_t plies,
                                            const human::Policy& policy, analysis::SearchLimits limits,
                                            analysis::Evaluator& evaluator) {
  std::vector<PlainExample> examples;
  History history = game.history().first(0);
  for (std::size_t ply = 0; ply < std::min(plies, game.plies()); history.play(game.history().moves()[ply++])) {
    const auto tactic = human::PlainTactic::in(history);
    if (!tactic || policy.view(history).moves().size() == tactic->moves.size()) continue;
    // A queen may be poisoned, or there may be something better still.
    if (!tactic->is_mate &&
        !tactic->is_played_by(evaluator.search(human::shallow_search(history, limits)).deepest().best().move()))
      continue;
    examples.push_back({human::PlainInputs(policy, history, *tactic).for_player(game.player(ply)),
                        !tactic->is_played_by(game.history().moves()[ply])});
  }
  return examples;
}

void train_plain(const TrainPlainOptions& all, cli::Console& console) {
  constexpr std::size_t kOpeningPlies = 16;
  const TrainingJob& options = all.training;
  const cli::ModelJob& job = options.job;
  const api::Config settings = api::load_config(job.sources);
  api::Output output(options.model_path(), job.files);
  api::GameInput input(job.files, console.job());
  const human::Policy policy = options.policy(console);
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job());
  learn::Dataset data;
  console.begin_progress("positions", input.count_positions());
  // Games without a time control may be bullet, where moves are made ahead, and would pass for slow ones.
  const auto is_timed = [](const training::PlayedGame& game) { return game.player(0).time_control.has_value(); };
  batch.run([&] { return next_rated_game(input, settings.rating, is_timed); },
            [&](const RatedGame& game) {
              const bool is_whole = game.origin.index <= all.openings_after.value_or(SIZE_MAX);
              return plain_examples_of(game.played, is_whole ? SIZE_MAX : kOpeningPlies, policy,
                                       settings.analysis.limits, *batch.evaluator());
            },
            [&](const RatedGame& game, const std::vector<PlainExample>& examples) {
              for (const PlainExample& example : examples) data.add(example.features, example.missed, game.origin.game);
              console.advance(static_cast<double>(game.played.plies() + 1));
            });

  const human::PlainModel model(training::train_predictor(
      "plain tactics", data, {learn::ClassifierKind::Logistic, options.seed}, report_to(console), options.by_group));
  output.write(learn::fitted_on(policy.fingerprint(), model.save()));
  output.commit();
}

}  // namespace

cli::Command train_plain_command() {
  const auto options = std::make_shared<TrainPlainOptions>();
  cli::Command command{"plain", "The chance of missing a mate in one, or a loose queen"};
  command.add(options->training.flags("games", "Rated games"))
      .add(cli::setting_flags("rating.", options->training.job.sources))
      .add(cli::number_flag("--openings-after", "After the first N games, use only the first eight moves of each", 0,
                            100'000'000, options->openings_after));
  command.run = [options](cli::Console& console) { train_plain(*options, console); };
  return command;
}

}  // namespace blindspot::lab
