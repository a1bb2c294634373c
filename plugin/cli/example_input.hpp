#pragma once

#include "core/puzzles/theme_rules.hpp"
#include "core/thesis/example.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot {

/// The examples of one of the thesis's tasks in some files: games, labels or puzzles.
struct ExampleSet {
  std::vector<Example> examples;
  std::vector<Themes> themes;  ///< of each puzzle

  /// Labelled by whether they have the theme, if one is given. Only lines of at least `least_plies`.
  std::vector<Example> for_theme(std::string_view theme, std::size_t least_plies = 0) const;
};

struct ExampleChoice {
  std::optional<std::size_t> first;  ///< records
  std::size_t every = 10;            ///< for the winner: one ply in so many
  std::vector<std::string> difficulty_columns{"Rating", "EngineDifficulty"};

  std::vector<Flag> flags(Task task);
  ExampleSet read(Task task, const std::vector<std::string>& files, Console& console) const;
};

}  // namespace blindspot
