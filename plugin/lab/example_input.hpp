#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/tactics/theme_rules.hpp"
#include "core/training/thesis/example.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot::lab {

/// The examples of one of the thesis's tasks in some files: games, labels or puzzles.
struct ExampleSet {
  std::vector<training::Example> examples;
  std::vector<tactics::Themes> themes;  ///< of each puzzle

  /// Labelled by whether they have the theme, if one is given. Only lines of at least `least_plies`.
  std::vector<training::Example> for_theme(std::string_view theme, std::size_t least_plies = 0) const;
};

struct ExampleChoice {
  std::optional<std::size_t> first;  ///< records
  std::size_t every = 10;            ///< for the winner: one ply in so many
  std::vector<std::string> difficulty_columns{"Rating", "EngineDifficulty"};

  std::vector<cli::Flag> flags(training::Task task);
  ExampleSet read(training::Task task, const std::vector<std::string>& files, cli::Console& console) const;
};

}  // namespace blindspot::lab
