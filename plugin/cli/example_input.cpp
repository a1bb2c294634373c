#include "plugin/cli/example_input.hpp"

#include "core/human/label_row.hpp"
#include "plugin/cli/game_input.hpp"
#include "plugin/cli/position_input.hpp"

namespace blindspot {
namespace {

void read_games(Task task, GameInput input, std::size_t every, std::vector<Example>& examples) {
  while (const auto record = input.next()) {
    if (!record->game.is_finished()) continue;
    const History game = record->game.history();
    const int label = record->game.winner() ? index(*record->game.winner()) : kDraw;
    for (std::size_t plies = kShortestGame; plies <= std::min(kLongestGame, game.plies()); ++plies) {
      const bool is_over = plies == game.plies();
      if (task == Task::Result ? is_over : !is_over && label != kDraw && (plies + record->origin.index) % every == 0)
        examples.push_back({game.first(plies), {}, label, record->origin.game});
    }
  }
}

}  // namespace

std::vector<Example> ExampleSet::for_theme(std::string_view theme, std::size_t least_plies) const {
  std::vector<Example> chosen;
  for (std::size_t at = 0; at < examples.size(); ++at) {
    if (examples[at].line.size() < least_plies) continue;
    chosen.push_back(examples[at]);
    if (!theme.empty()) chosen.back().label = themes[at].contains(theme) ? 1 : 0;
  }
  return chosen;
}

std::vector<Flag> ExampleChoice::flags(Task task) {
  std::vector<Flag> all{number_flag("--first", "Only the first N records", 1, 1'000'000'000, first)};
  if (task == Task::Winner) all.push_back(number_flag("--every", "Use one ply in N (10)", 1, 1000, every));
  if (task == Task::Difficulty) all.push_back(label_by_flag(difficulty_columns));
  return all;
}

ExampleSet ExampleChoice::read(Task task, const std::vector<std::string>& files, Console& console) const {
  ExampleSet set;
  if (is_about_games(task)) {
    read_games(task, GameInput(files, console, {.first = first}), every, set.examples);
    return set;
  }
  PositionInput input(files, console);
  input.require_one_of(task == Task::Difficulty ? difficulty_columns
                                                : std::vector<std::string>{task == Task::Miss ? "missed" : "Themes"});
  std::size_t taken = 0;
  while (auto next = PuzzleSample{first}.next(input, taken, false)) {
    PositionRecord& record = next->record;
    const auto label = task == Task::Miss         ? parse_missed(record.cell("missed"))
                       : task == Task::Difficulty ? is_difficult(record, difficulty_columns)
                                                  : false;
    if (!label) {
      input.refuse(next->origin, label.cause());
      continue;
    }
    if (task == Task::Theme) set.themes.push_back(parse_themes(record.cell("Themes")));
    set.examples.push_back(
        {std::move(record.puzzle.setting), std::move(record.puzzle.solution), *label ? 1 : 0, next->origin.game});
  }
  return set;
}

}  // namespace blindspot
