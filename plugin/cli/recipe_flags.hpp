#pragma once

#include "core/puzzles/theme_rules.hpp"
#include "core/thesis/raw_model.hpp"
#include "plugin/cli/command.hpp"

namespace blindspot {

/// The flags that choose a classifier and what it sees. What is not given depends on the task.
struct RecipeFlags {
  std::string classifier;
  std::string features;
  std::string rates;
  std::optional<int> before;
  std::optional<int> after;
  std::optional<int> trees;
  bool per_length = false;

  std::vector<Flag> flags(Task task);
  /// Apart from the rates.
  bool any_given() const { return !classifier.empty() || !features.empty() || before || after || trees || per_length; }
  bool balanced() const { return rates == "balanced"; }
  /// With `raw_only`, features that need more than the thesis's raw moves throw UsageError.
  Recipe recipe(Task task, std::uint64_t seed, int threads, bool raw_only) const;
};

Flag themes_flag(std::string help, Themes& target);
/// Throws UsageError for a theme that Blindspot never gives.
void check_themes_are_known(const Themes& themes);

}  // namespace blindspot
