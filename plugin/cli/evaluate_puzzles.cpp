#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/position_input.hpp"
#include "plugin/cli/puzzle_scores.hpp"
#include "plugin/cli/trial.hpp"
#include "plugin/models.hpp"

namespace blindspot {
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
  std::optional<EngineCheck> check;
  std::vector<RatingScores::Answer> ratings;
  bool difficult = false;
  Themes themes;
};

/// From the FEN and the moves alone, as `puzzles rate` answers.
Answers answer(const Puzzle& puzzle, Tables tables, const PuzzleModels& models,
               const std::optional<DifficultyModel>& classifier, const AnalysisOptions& analysis, Evaluator* engine) {
  Answers answers;
  const PuzzleInputs inputs(models.policy, puzzle);
  if (tables.themes) answers.themes = models.themes.themes(inputs);
  if (classifier) answers.difficult = classifier->chance_of_difficult(inputs) > 0.5;
  if (!tables.rating && (!tables.difficulty || classifier)) return answers;
  if (engine != nullptr) answers.check = check_solution(puzzle, analysis, *engine);
  const SolutionSearches searches = answers.check ? SolutionSearches(answers.check->searches) : SolutionSearches();
  answers.ratings.push_back({"Blindspot", models.rating.rate(inputs, searches)});
  if (!classifier) answers.difficult = answers.ratings[0].rating.rounded() > kDifficultAbove;
  if (engine != nullptr) answers.ratings.push_back({"without the engine", models.rating.rate(inputs, {})});
  answers.ratings.push_back({"without the last move",
                             models.rating.rate({models.policy, {puzzle.setting.last(0), puzzle.solution}}, searches)});
  return answers;
}

void evaluate(const EvaluatePuzzlesOptions& options, Console& console) {
  const Trial& trial = options.trial;
  if (trial.is_wanted()) return trial.run(console);
  const Tables tables = options.tables;
  const ModelJob& job = trial.job;
  if (trial.task == Task::Theme && trial.recipe.balanced())
    throw UsageError("a model's themes are measured at their natural rates");
  const Settings settings = load_settings(job.sources);
  Output output(job.output, job.files);
  PositionInput input(job.files, console);
  if (tables.rating) input.require_one_of(std::vector<std::string>{"Rating"});
  if (tables.themes) input.require_one_of(std::vector<std::string>{"Themes"});
  if (tables.difficulty) input.require_one_of(trial.choice.difficulty_columns);
  const ModelShelf shelf(job.models);
  shelf.expect_only({RatingModel::kKind, ThemeModel::kKind, DifficultyModel::kKind});
  const PuzzleModels models = shelf.puzzles();
  const auto classifier = shelf.load_if_given<DifficultyModel>();
  Batch batch(settings.pool, console, !job.no_engine && (tables.rating || tables.difficulty));

  RatingScores ratings;
  ThemeScores themes;
  Verdicts verdicts;
  std::vector<Example> examples;
  const PuzzleSample sample{trial.choice.first, options.sample.largest_deviation};
  std::size_t taken = 0;
  console.begin_progress("puzzles", sample.first ? std::optional<double>(*sample.first) : input.count());
  batch.run([&] { return sample.next(input, taken, tables.rating || tables.difficulty); },
            [&](const InputPosition& next) {
              return answer(next.record.puzzle, tables, models, classifier, settings.analysis, batch.evaluator());
            },
            [&](const InputPosition& next, Answers& answers) {
              const auto& [origin, record] = next;
              const auto truth = tables.rating ? rating_of(record) : 0;
              const auto difficult = tables.difficulty ? is_difficult(record, trial.choice.difficulty_columns) : false;
              if (!truth || !difficult) return input.refuse(origin, truth ? difficult.cause() : truth.cause());
              if (tables.rating)
                ratings.add(origin.game, *truth, record.puzzle.solution.size(), std::move(answers.ratings),
                            answers.check ? &*answers.check : nullptr);
              if (tables.themes) themes.add(origin.game, parse_themes(record.cell("Themes")), answers.themes);
              examples.push_back({record.puzzle.setting, record.puzzle.solution, *difficult ? 1 : 0, origin.game});
              verdicts.push_back({examples.back().label, answers.difficult ? 1 : 0, origin.game});
              console.advance(1);
            });
  if (tables.rating) output.write(ratings.text());
  if (tables.difficulty)
    output.write("Easy or difficult\n" + trial.table({"Blindspot", std::move(verdicts)}, std::move(examples), batch));
  if (tables.themes) output.write(themes.text(trial.themes));
  output.write("In brackets: 95% intervals, from resampling games.\n");
  output.commit();
}

Command command_for(std::string name, std::string help, Tables tables) {
  const auto options = std::make_shared<EvaluatePuzzlesOptions>(
      EvaluatePuzzlesOptions{tables, Trial(tables.themes && !tables.rating ? Task::Theme : Task::Difficulty)});
  Command command{std::move(name), std::move(help), options->trial.flags()};
  if (tables.rating)
    std::erase_if(command.flags, [](const Flag& flag) { return flag.group == "Classifier" || flag.name == "--dump"; });
  command.add(options->sample.deviation_flag());
  command.run = [options](Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace

Command evaluate_rating_command() {
  return command_for("rating", "Puzzle ratings, as `puzzles rate` gives them", {.rating = true});
}
Command evaluate_difficulty_command() {
  return command_for("difficulty", "Whether a puzzle is difficult", {.difficulty = true});
}
Command evaluate_themes_command() { return command_for("themes", "Puzzles' themes", {.themes = true}); }
Command evaluate_puzzles_command() {
  return command_for("puzzles", "Rating, difficulty and themes together", {true, true, true});
}

}  // namespace blindspot
