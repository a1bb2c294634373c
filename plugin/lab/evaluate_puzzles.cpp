#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "core/chess/puzzle.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "core/tactics/theme_rules.hpp"
#include "core/training/thesis/classifications.hpp"
#include "core/training/thesis/example.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/puzzle_sample.hpp"
#include "plugin/lab/tables/puzzle_scores.hpp"
#include "plugin/lab/trial.hpp"

namespace blindspot::lab {
namespace {

struct Tables {
  bool rating = false;
  bool difficulty = false;
  bool themes = false;
};

struct EvaluatePuzzlesOptions {
  Tables tables;
  Trial trial;
  PuzzleSample sample;
};

struct Answers {
  std::optional<puzzles::EngineCheck> check;
  std::vector<RatingScores::Answer> ratings;
  bool difficult = false;
  tactics::Themes themes;
};

/// From the FEN and the moves alone, as `puzzles rate` answers.
Answers answer(const Puzzle& puzzle, Tables tables, const puzzles::PuzzleModels& models,
               const std::optional<puzzles::DifficultyModel>& classifier, const analysis::AnalysisOptions& analysis,
               analysis::Evaluator* engine) {
  Answers answers;
  const puzzles::PuzzleInputs inputs(models.policy, puzzle);
  if (tables.themes) answers.themes = models.themes.themes(inputs);
  if (classifier) answers.difficult = classifier->chance_of_difficult(inputs) > 0.5;
  if (!tables.rating && (!tables.difficulty || classifier)) return answers;
  if (engine != nullptr) answers.check = puzzles::check_solution(puzzle, analysis, *engine);
  const puzzles::SolutionSearches searches =
      answers.check ? puzzles::SolutionSearches(answers.check->searches) : puzzles::SolutionSearches();
  answers.ratings.push_back({"Blindspot", models.rating.rate(inputs, searches)});
  if (!classifier) answers.difficult = answers.ratings[0].rating.rounded() > puzzles::kDifficultAbove;
  if (engine != nullptr) answers.ratings.push_back({"without the engine", models.rating.rate(inputs, {})});
  answers.ratings.push_back({"without the last move",
                             models.rating.rate({models.policy, {puzzle.history.last(0), puzzle.solution}}, searches)});
  return answers;
}

void evaluate(const EvaluatePuzzlesOptions& options, cli::Console& console) {
  const Trial& trial = options.trial;
  if (trial.is_wanted()) return trial.run(console);
  const Tables tables = options.tables;
  const cli::ModelJob& job = trial.job;
  if (trial.task == training::Task::Theme && trial.recipe.balanced())
    throw UsageError("a model's themes are measured at their natural rates");
  const api::Config settings = api::load_config(job.sources);
  api::Output output(job.output, job.files);
  api::PositionInput input(job.files, console.job());
  if (tables.rating) input.require_one_of(std::vector<std::string>{"Rating"});
  if (tables.themes) input.require_one_of(std::vector<std::string>{"Themes"});
  if (tables.difficulty) input.require_one_of(trial.choice.difficulty_columns);
  const api::ModelSet model_set = cli::make_models(
      job.models, {puzzles::RatingModel::kKind, puzzles::ThemeModel::kKind, puzzles::DifficultyModel::kKind}, console);
  const puzzles::PuzzleModels models = model_set.puzzles();
  const auto classifier = model_set.load_if_given<puzzles::DifficultyModel>();
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job(), !job.no_engine && (tables.rating || tables.difficulty));

  RatingScores ratings;
  ThemeScores themes;
  training::Classifications classifications;
  std::vector<training::Example> examples;
  const PuzzleSample sample{trial.choice.first, options.sample.largest_deviation};
  std::size_t taken = 0;
  console.begin_progress("puzzles", sample.first ? std::optional<double>(*sample.first) : input.count());
  batch.run([&] { return sample.next(input, taken, tables.rating || tables.difficulty); },
            [&](const api::InputPosition& next) {
              return answer(next.record.puzzle, tables, models, classifier, settings.analysis, batch.evaluator());
            },
            [&](const api::InputPosition& next, Answers& answers) {
              const auto& [origin, record] = next;
              const auto truth = tables.rating ? api::rating_of(record) : 0;
              const auto difficult =
                  tables.difficulty ? api::is_difficult(record, trial.choice.difficulty_columns) : false;
              if (!truth || !difficult) return input.refuse(origin, truth ? difficult.cause() : truth.cause());
              if (tables.rating)
                ratings.add(origin.game, *truth, record.puzzle.solution.size(), std::move(answers.ratings),
                            answers.check ? &*answers.check : nullptr);
              if (tables.themes) themes.add(origin.game, tactics::parse_themes(record.cell("Themes")), answers.themes);
              examples.push_back({record.puzzle.history, record.puzzle.solution, *difficult ? 1 : 0, origin.game});
              classifications.push_back({examples.back().label, answers.difficult ? 1 : 0, origin.game});
              console.advance(1);
            });
  if (tables.rating) output.write(ratings.text());
  if (tables.difficulty)
    output.write("Easy or difficult\n" +
                 trial.table({"Blindspot", std::move(classifications)}, std::move(examples), batch));
  if (tables.themes) output.write(themes.text(trial.themes));
  output.write("In brackets: 95% intervals, from resampling games.\n");
  output.commit();
}

cli::Command command_for(std::string name, std::string help, Tables tables) {
  const auto options = std::make_shared<EvaluatePuzzlesOptions>(EvaluatePuzzlesOptions{
      tables, Trial(tables.themes && !tables.rating ? training::Task::Theme : training::Task::Difficulty)});
  cli::Command command{std::move(name), std::move(help), options->trial.flags()};
  if (tables.rating)
    std::erase_if(command.flags,
                  [](const cli::Flag& flag) { return flag.group == "Classifier" || flag.name == "--dump"; });
  command.add(options->sample.deviation_flag());
  command.run = [options](cli::Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace

cli::Command evaluate_rating_command() {
  return command_for("rating", "Puzzle ratings, as `puzzles rate` gives them", {.rating = true});
}
cli::Command evaluate_difficulty_command() {
  return command_for("difficulty", "Whether a puzzle is difficult", {.difficulty = true});
}
cli::Command evaluate_themes_command() { return command_for("themes", "Puzzles' themes", {.themes = true}); }
cli::Command evaluate_puzzles_command() {
  return command_for("puzzles", "Rating, difficulty and themes together", {true, true, true});
}

}  // namespace blindspot::lab
