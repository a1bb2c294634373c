#include <fmt/core.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/base/random.hpp"
#include "core/chess/puzzle.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/policy.hpp"
#include "core/puzzles/calculation_inputs.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/rating_model.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/puzzle_sample.hpp"
#include "plugin/lab/training_job.hpp"

namespace blindspot::lab {
namespace {

using Sample = puzzles::RatingModel::Sample;

struct TrainRatingOptions {
  TrainingJob training;
  std::vector<std::string> selected;
  std::string start;
  PuzzleSample sample;
};

struct RatedPuzzle {
  api::Origin origin;
  Puzzle puzzle;
  int rating;
  Sample sample;
  bool is_calculated;
};

struct Described {
  puzzles::PuzzleInputs inputs;
  std::optional<learn::Features> calculation;
  std::vector<analysis::Search> searches;
};

void gather(const TrainRatingOptions& options, Sample kind, const human::Policy& policy, const api::Config& settings,
            api::Batch& batch, cli::Console& console, puzzles::RatingModel::Examples& examples) {
  constexpr double kHeldOutShare = 0.15;
  // PGN and EPD give no move before the puzzle, so some examples go without.
  constexpr double kWithoutLeadIn = 0.1;
  // Calculating is slow, and the correction that it feeds is small.
  constexpr std::size_t kMostCalculated = 70'000;
  api::PositionInput input(kind == Sample::Natural ? options.training.job.files : options.selected, console.job());
  input.require_one_of(std::vector<std::string>{"Rating"});
  Random random(options.training.seed);
  std::size_t taken = 0;
  console.begin_progress("puzzles", input.count());
  batch.run(
      [&]() -> std::optional<RatedPuzzle> {
        while (auto next = options.sample.next(input, taken, true)) {
          const auto rating = api::rating_of(next->record);
          if (!rating) {
            input.refuse(next->origin, rating.cause());
            continue;
          }
          const bool is_calculated = kind == Sample::Natural || taken <= kMostCalculated;
          if (!is_calculated && !options.start.empty()) break;
          const bool held_out =
              kind == Sample::Natural && Random(next->origin.game + options.training.seed).chance(kHeldOutShare);
          Puzzle puzzle = next->record.puzzle.on_its_own();
          if (!held_out && random.chance(kWithoutLeadIn)) puzzle.history = puzzle.history.last(0);
          return RatedPuzzle{next->origin, std::move(puzzle), *rating, held_out ? Sample::HeldOut : kind,
                             is_calculated};
        }
        return std::nullopt;
      },
      [&](const RatedPuzzle& rated) {
        std::vector<analysis::SearchRequest> requests;
        for (std::size_t ply = 0; rated.sample == Sample::HeldOut && ply < rated.puzzle.solution.size(); ply += 2)
          requests.push_back(human::shallow_search(rated.puzzle.after(ply), settings.analysis.limits));
        Described described{{policy, rated.puzzle}};
        if (rated.is_calculated) described.calculation = puzzles::calculation_inputs(policy, described.inputs.puzzle);
        if (!requests.empty()) described.searches = batch.evaluator()->search_all(requests);
        return described;
      },
      [&](const RatedPuzzle& rated, const Described& described) {
        examples.add(described.inputs, described.calculation, described.searches, rated.rating, rated.sample);
        console.advance(1);
      });
}

void train(const TrainRatingOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.training.job;
  const api::Config settings = api::load_config(job.sources);
  std::vector<std::string> inputs = job.files;
  inputs.insert(inputs.end(), options.selected.begin(), options.selected.end());
  api::Output output(options.training.model_path(), inputs);
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job());
  const human::Policy policy = options.training.policy(console);
  std::optional<puzzles::RatingModel> start;
  if (!options.start.empty())
    start = cli::make_models({options.start}, {puzzles::RatingModel::kKind}, console).load<puzzles::RatingModel>();
  puzzles::RatingModel::Examples examples;
  if (!options.selected.empty()) gather(options, Sample::Selected, policy, settings, batch, console, examples);
  gather(options, Sample::Natural, policy, settings, batch, console, examples);
  console.begin_progress("percent", 100);
  const auto report = [&](std::string_view name, double error, std::size_t count) {
    console.show(fmt::format("{}: RMSE {:.1f} on {} held-out puzzles\n", name, error, count));
  };
  output.write(puzzles::RatingModel::train(
                   examples, {options.training.seed, settings.pool.jobs,
                              [&](double share) { console.advance(100 * share); }, report, start ? &*start : nullptr})
                   .save(policy.fingerprint()));
  output.commit();
}

}  // namespace

cli::Command train_rating_command() {
  const auto options = std::make_shared<TrainRatingOptions>();
  cli::ModelJob& job = options->training.job;
  cli::Command command{"rating", "A puzzle's rating, with and without an engine"};
  command
      .add(cli::files_argument("puzzles", "CSV with FEN, Moves and Rating: a fair sample of the puzzles to be rated",
                               job.files))
      .add(cli::output_flag(job.output))
      .add(cli::repeated_flag("--selected", "FILE",
                              "More puzzles, which need not be a fair sample; repeat it for more files",
                              options->selected))
      .add(cli::text_flag("--from", "MODEL", "Keep this model's first guess, and learn only the corrections",
                          options->start))
      .add(cli::model_flag(job.models))
      .add(options->sample.first_flag())
      .add(options->sample.deviation_flag())
      .add(cli::seed_flag(options->training.seed))
      .add(cli::engine_flags(job.sources));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
