#include "plugin/lab/example_input.hpp"

#include <algorithm>
#include <utility>

#include "core/chess/history.hpp"
#include "core/formats/label_row.hpp"
#include "core/formats/position_record.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/rank_job.hpp"
#include "plugin/lab/puzzle_sample.hpp"

namespace blindspot::lab {
namespace {

void read_games(training::Task task, api::GameInput input, std::size_t every,
                std::vector<training::Example>& examples) {
  while (const auto record = input.next()) {
    if (!record->game.is_finished()) continue;
    const History game = record->game.history();
    const int label = record->game.winner() ? index(*record->game.winner()) : training::kDraw;
    for (std::size_t plies = training::kShortestGame; plies <= std::min(training::kLongestGame, game.plies());
         ++plies) {
      const bool is_over = plies == game.plies();
      if (task == training::Task::Result
              ? is_over
              : !is_over && label != training::kDraw && (plies + record->origin.index) % every == 0)
        examples.push_back({game.first(plies), {}, label, record->origin.game});
    }
  }
}

}  // namespace

std::vector<training::Example> ExampleSet::for_theme(std::string_view theme, std::size_t least_plies) const {
  std::vector<training::Example> chosen;
  for (std::size_t at = 0; at < examples.size(); ++at) {
    if (examples[at].line.size() < least_plies) continue;
    chosen.push_back(examples[at]);
    if (!theme.empty()) chosen.back().label = themes[at].contains(theme) ? 1 : 0;
  }
  return chosen;
}

std::vector<cli::Flag> ExampleChoice::flags(training::Task task) {
  std::vector<cli::Flag> all{cli::number_flag("--first", "Only the first N records", 1, 1'000'000'000, first)};
  if (task == training::Task::Winner)
    all.push_back(cli::number_flag("--every", "Use one ply in N (10)", 1, 1000, every));
  if (task == training::Task::Difficulty) all.push_back(cli::label_by_flag(difficulty_columns));
  return all;
}

ExampleSet ExampleChoice::read(training::Task task, const std::vector<std::string>& files,
                               cli::Console& console) const {
  ExampleSet set;
  if (training::is_about_games(task)) {
    read_games(task, api::GameInput(files, console.job(), {.first = first}), every, set.examples);
    return set;
  }
  api::PositionInput input(files, console.job());
  input.require_one_of(task == training::Task::Difficulty
                           ? difficulty_columns
                           : std::vector<std::string>{task == training::Task::Miss ? "missed" : "Themes"});
  std::size_t taken = 0;
  while (auto next = PuzzleSample{first}.next(input, taken, false)) {
    formats::PositionRecord& record = next->record;
    const auto label = task == training::Task::Miss         ? formats::parse_missed(record.cell("missed"))
                       : task == training::Task::Difficulty ? api::is_difficult(record, difficulty_columns)
                                                            : false;
    if (!label) {
      input.refuse(next->origin, label.cause());
      continue;
    }
    if (task == training::Task::Theme) set.themes.push_back(tactics::parse_themes(record.cell("Themes")));
    set.examples.push_back(
        {std::move(record.puzzle.history), std::move(record.puzzle.solution), *label ? 1 : 0, next->origin.game});
  }
  return set;
}

}  // namespace blindspot::lab
