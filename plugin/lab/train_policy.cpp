#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/training/choice_gradient.hpp"
#include "core/training/choice_trainer.hpp"
#include "core/training/played_games.hpp"
#include "core/training/policy_training.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_selection.hpp"
#include "plugin/lab/game_samples.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/network_run.hpp"

namespace blindspot::lab {
namespace {

struct TrainPolicyOptions {
  std::vector<std::string> files;
  std::string output;
  cli::GameSelection selection;
  api::SettingSources sources;
  training::PolicyTrainingPlan plan{.threads = api::usable_cores()};
  std::optional<std::size_t> held_out;
  std::uint64_t checkpoint_steps = 1000;
};

void train(const TrainPolicyOptions& options, cli::Console& console) {
  const std::string checkpoint = checkpoint_path(options.output);
  const api::Config settings = api::load_config(options.sources);
  api::Output output(options.output, options.files);
  api::GameInput input = options.selection.open(options.files, console);
  std::vector<training::PlayedGame> games = read_rated_games(input, settings.rating);
  training::PolicyTrainingPlan plan = options.plan;
  plan.held_out_games = options.held_out.value_or(games.size() / 30 + 1);
  training::PolicyTraining training(std::move(games), plan);

  if (resume_from(checkpoint, [&](std::string_view state) { training.resume(state); }))
    console.note(fmt::format("going on from step {} in {}", training.steps_done(), checkpoint));
  const auto moves = [](std::uint64_t steps) {
    return static_cast<double>(steps * training::ChoiceTrainer::kBatchSize);
  };
  console.begin_progress("moves", moves(training.steps_planned()), moves(training.steps_done()));
  for (training::ChoiceFit recent; training.steps_done() < training.steps_planned();) {
    recent += training.step();
    console.advance(moves(1));
    if (training.steps_done() % options.checkpoint_steps != 0 && training.steps_done() < training.steps_planned())
      continue;
    api::write_file(checkpoint, training.checkpoint());
    console.show(fmt::format("step {} of {}: {}", training.steps_done(), training.steps_planned(),
                             curve_text(std::exchange(recent, {}), training.validate())));
  }
  output.write(training.policy().save());
  output.commit();
  std::filesystem::remove(checkpoint);
}

}  // namespace

cli::Command train_policy_command() {
  const auto options = std::make_shared<TrainPolicyOptions>();
  cli::Command command{"policy",
                       "The first stage of the human move policy: what people play at a glance. Run the same command "
                       "again to go on after an interruption"};
  command.add(cli::files_argument("games", "Rated games", options->files))
      .add(cli::output_flag(options->output))
      .add(options->selection.first_flag())
      .add(cli::setting_flags("rating.", options->sources))
      .add(cli::config_flag(options->sources))
      .add(cli::Flag{
          "--epochs", cli::Flag::Takes::One, "N", "Passes over the moves (2)",
          [&plan = options->plan](const std::string& text) { plan.epochs = api::number_within(text, 0.001, 1000.0); }})
      .add(cli::number_flag("--hold-out", "Validate on the first N games, and do not learn from them (one in 30)", 1,
                            100'000'000, options->held_out))
      .add(cli::number_flag("--checkpoint-every", "Steps between checkpoints and points of the validation curve (1000)",
                            1, 1'000'000, options->checkpoint_steps))
      .add(cli::number_flag("--jobs", "Threads (default: one for each core)", 1, 32, options->plan.threads))
      .add(cli::number_flag("--seed", "For every random choice (1)", 0, 1'000'000, options->plan.seed));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
