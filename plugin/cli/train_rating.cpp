#include <fmt/core.h>

#include "core/human/forecaster.hpp"
#include "core/learn/random.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/position_input.hpp"
#include "plugin/cli/training_job.hpp"
#include "plugin/models.hpp"

namespace blindspot {
namespace {

using Sample = RatingModel::Sample;

struct TrainRatingOptions {
  TrainingJob training;
  std::vector<std::string> selected;
  PuzzleSample sample;
};

struct RatedPuzzle {
  Origin origin;
  Puzzle puzzle;
  int rating;
  Sample sample;
};

struct Described {
  PuzzleInputs inputs;
  std::vector<Search> searches;
};

void gather(const TrainRatingOptions& options, Sample kind, const Settings& settings, Batch& batch, Console& console,
            RatingModel::Examples& examples) {
  constexpr double kHeldOutShare = 0.15;
  // PGN and EPD give no move before the puzzle, so some examples go without.
  constexpr double kWithoutLeadIn = 0.1;
  const auto policy = ModelShelf().load<Policy>();
  PositionInput input(kind == Sample::Natural ? options.training.job.files : options.selected, console);
  input.require_one_of(std::vector<std::string>{"Rating"});
  Random random(options.training.seed);
  std::size_t taken = 0;
  console.begin_progress("puzzles", input.count());
  batch.run(
      [&]() -> std::optional<RatedPuzzle> {
        while (auto next = options.sample.next(input, taken, true)) {
          const auto rating = rating_of(next->record);
          if (!rating) {
            input.refuse(next->origin, rating.cause());
            continue;
          }
          const bool held_out =
              kind == Sample::Natural && Random(next->origin.game + options.training.seed).chance(kHeldOutShare);
          Puzzle puzzle = next->record.puzzle.on_its_own();
          if (!held_out && random.chance(kWithoutLeadIn)) puzzle.setting = puzzle.setting.last(0);
          return RatedPuzzle{next->origin, std::move(puzzle), *rating, held_out ? Sample::HeldOut : kind};
        }
        return std::nullopt;
      },
      [&](const RatedPuzzle& rated) {
        std::vector<SearchRequest> requests;
        for (std::size_t ply = 0; rated.sample == Sample::HeldOut && ply < rated.puzzle.solution.size(); ply += 2)
          requests.push_back(shallow_search(rated.puzzle.after(ply), settings.analysis.limits));
        return Described{{policy, rated.puzzle},
                         requests.empty() ? std::vector<Search>() : batch.evaluator()->search_all(requests)};
      },
      [&](const RatedPuzzle& rated, const Described& described) {
        examples.add(described.inputs, described.searches, rated.rating, rated.sample);
        console.advance(1);
      });
}

void train(const TrainRatingOptions& options, Console& console) {
  const ModelJob& job = options.training.job;
  const Settings settings = load_settings(job.sources);
  std::vector<std::string> inputs = job.files;
  inputs.insert(inputs.end(), options.selected.begin(), options.selected.end());
  Output output(options.training.model_path(), inputs);
  Batch batch(settings.pool, console);
  RatingModel::Examples examples;
  if (!options.selected.empty()) gather(options, Sample::Selected, settings, batch, console, examples);
  gather(options, Sample::Natural, settings, batch, console, examples);
  console.begin_progress("percent", 100);
  const auto report = [&](std::string_view name, double error, std::size_t count) {
    console.show(fmt::format("{}: RMSE {:.1f} on {} held-out puzzles\n", name, error, count));
  };
  output.write(RatingModel::train(examples, {options.training.seed, settings.pool.jobs,
                                             [&](double share) { console.advance(100 * share); }, report})
                   .save());
  output.commit();
}

}  // namespace

Command train_rating_command() {
  const auto options = std::make_shared<TrainRatingOptions>();
  ModelJob& job = options->training.job;
  Command command{"rating", "A puzzle's rating, with and without an engine"};
  command
      .add(files_argument("puzzles", "CSV with FEN, Moves and Rating: a fair sample of the puzzles to be rated",
                          job.files))
      .add(output_flag(job.output))
      .add(repeated_flag("--selected", "FILE",
                         "More puzzles, which need not be a fair sample; repeat it for more files", options->selected))
      .add(options->sample.first_flag())
      .add(options->sample.deviation_flag())
      .add(seed_flag(options->training.seed))
      .add(engine_flags(job.sources));
  command.run = [options](Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot
