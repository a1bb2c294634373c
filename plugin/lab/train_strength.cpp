#include <fmt/core.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/chess/game_facts.hpp"
#include "core/human/strength_model.hpp"
#include "core/learn/model_file.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/game_selection.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/training_job.hpp"

namespace blindspot::lab {
namespace {

struct TrainStrengthOptions {
  TrainingJob training;
  cli::GameSelection selection;
};

void train(const TrainStrengthOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.training.job;
  const api::Config settings = api::load_config(job.sources);
  api::Output output(options.training.model_path(), job.files);
  api::GameInput input = options.selection.open(job.files, console, job.sources);
  const human::Policy policy = options.training.policy(console);
  std::vector<human::StrengthModel::Example> examples;
  console.begin_progress("positions", input.count_positions());
  api::Batch(nullptr, settings.pool.jobs, console.job())
      .run([&] { return input.next(); },
           [&](const api::InputGame& record) { return human::strength_inputs(policy, record.game); },
           [&](const api::InputGame& record, ByColor<human::StrengthInputs>& sides) {
             for (const Color side : kColors) {
               const human::Rating rating = settings.rating.rating_of(record.game, side);
               if (rating.assumed || sides[side].moves == 0) continue;
               examples.push_back({std::move(sides[side]), rating.on_lichess(), record.origin.game,
                                   std::string(player_name(record.game, side))});
             }
             console.advance(static_cast<double>(record.game.main_line.moves.size() + 1));
           });
  const auto report = [&](double error, double median_error) {
    console.show(fmt::format("{} sides of games; cross-validated mean error {:.1f} (the median's: {:.1f})\n",
                             examples.size(), error, median_error));
  };
  output.write(learn::fitted_on(
      policy.fingerprint(),
      human::StrengthModel::train(examples, options.training.seed, settings.pool.jobs, report).save()));
  output.commit();
}

}  // namespace

cli::Command train_strength_command() {
  const auto options = std::make_shared<TrainStrengthOptions>();
  cli::ModelJob& job = options->training.job;
  cli::Command command{"strength", "A player's rating from their moves, for `rating`"};
  command.add(cli::files_argument("games", "Rated games of many people, some of whom play several", job.files))
      .add(cli::output_flag(job.output))
      .add(cli::model_flag(job.models))
      .add(options->selection.first_flag())
      .add(cli::seed_flag(options->training.seed))
      .add(cli::setting_flags("rating.", job.sources))
      .add(cli::setting_flags("engine.jobs", job.sources))
      .add(cli::config_flag(job.sources));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
