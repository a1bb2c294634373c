#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/human/lookahead_policy.hpp"
#include "core/training/lookahead_training.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/lab/game_samples.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/network_run.hpp"
#include "plugin/lab/puzzle_sample.hpp"

namespace blindspot::lab {
namespace {

struct TrainLookaheadOptions {
  std::vector<std::string> files;
  std::vector<std::string> puzzles;
  std::vector<std::string> models;
  std::string output;
  api::SettingSources sources;
  std::optional<std::size_t> held_out;
  std::uint64_t seed = 1;
  int threads = api::usable_cores();
};

std::vector<training::RatedTactic> read_tactics(const std::vector<std::string>& files, cli::Console& console) {
  api::PositionInput input(files, console.job());
  input.require_one_of(std::vector<std::string>{"Rating"});
  std::vector<training::RatedTactic> tactics;
  std::size_t taken = 0;
  while (const auto next = PuzzleSample().next(input, taken, true)) {
    const Puzzle& puzzle = next->record.puzzle;
    const auto rating = api::rating_of(next->record);
    if (!rating)
      input.refuse(next->origin, rating.cause());
    else if (!puzzle.solution.empty())
      tactics.push_back({puzzle.history.last(1), puzzle.solution[0], *rating});
  }
  return tactics;
}

training::LookaheadData data_for(const TrainLookaheadOptions& options, cli::Console& console) {
  api::GameInput input = cli::GameSelection().open(options.files, console, options.sources);
  training::LookaheadData data{.games = read_rated_games(input, api::load_config(options.sources).rating)};
  if (!options.puzzles.empty()) data.tactics = read_tactics(options.puzzles, console);
  constexpr std::size_t kUsuallyHeldOut = 800;
  const std::size_t held_out = options.held_out.value_or(std::min(data.games.size() / 30 + 1, kUsuallyHeldOut));
  const auto end = data.games.begin() + static_cast<std::ptrdiff_t>(std::min(held_out, data.games.size()));
  std::move(data.games.begin(), end, std::back_inserter(data.held_out));
  data.games.erase(data.games.begin(), end);
  return data;
}

void train(const TrainLookaheadOptions& options, cli::Console& console) {
  constexpr std::size_t kBlocksBetweenCheckpoints = 5;
  const std::string checkpoint = checkpoint_path(options.output);
  std::vector<std::string> inputs = options.files;
  inputs.insert(inputs.end(), options.puzzles.begin(), options.puzzles.end());
  api::Output output(options.output, inputs);
  const api::ModelSet models(options.models);
  models.expect_only({human::Policy::kKind});
  training::LookaheadTraining training(models.file_of(human::Policy::kKind), data_for(options, console), options.seed,
                                       options.threads);
  if (resume_from(checkpoint, [&](std::string_view state) { training.resume(state); }))
    console.note(fmt::format("going on from game {} in {}", training.games_done(), checkpoint));

  console.show(fmt::format("at a glance: validation {}\n", fit_text(training.validate_glance())));
  console.begin_progress("games", training.games_planned(), static_cast<double>(training.games_done()));
  training::ChoiceFit recent;
  for (std::size_t block = 1; training.games_done() < training.games_planned(); ++block) {
    const std::size_t before = training.games_done();
    recent += training.learn_block();
    console.advance(static_cast<double>(training.games_done() - before));
    if (block % kBlocksBetweenCheckpoints != 0 && training.games_done() < training.games_planned()) continue;
    api::write_file(checkpoint, training.checkpoint());
    console.show(fmt::format("game {} of {}: {}", training.games_done(), training.games_planned(),
                             curve_text(std::exchange(recent, {}), training.validate())));
  }
  output.write(training.model());
  output.commit();
  std::filesystem::remove(checkpoint);
}

}  // namespace

cli::Command train_lookahead_command() {
  const auto options = std::make_shared<TrainLookaheadOptions>();
  cli::Command command{"lookahead",
                       "The second stage of the policy, which calculates. Run it again to go on after an interruption"};
  command.add(cli::files_argument("games", "Rated games", options->files))
      .add(cli::output_flag(options->output))
      .add(cli::repeated_flag("--puzzles", "FILE",
                              "CSV with FEN, Moves and Rating, to learn at what strength tactics are seen",
                              options->puzzles))
      .add(cli::model_flag(options->models))
      .add(cli::number_flag("--hold-out",
                            "Validate on the first N games, and do not learn from them (one in 30, at most 800)", 1,
                            100'000, options->held_out))
      .add(cli::setting_flags("rating.", options->sources))
      .add(cli::config_flag(options->sources))
      .add(cli::number_flag("--jobs", "Threads (default: one for each core)", 1, 32, options->threads))
      .add(cli::seed_flag(options->seed));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
