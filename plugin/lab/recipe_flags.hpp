#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/training/thesis/example.hpp"
#include "core/training/thesis/raw_model.hpp"
#include "plugin/cli/command.hpp"

namespace blindspot::lab {

/// The flags that choose a classifier and what it sees. What is not given depends on the task.
struct RecipeFlags {
  std::string classifier;
  std::string features;
  std::string rates;
  std::optional<int> before;
  std::optional<int> after;
  std::optional<int> trees;
  bool per_length = false;

  std::vector<cli::Flag> flags(training::Task task);
  /// Apart from the rates.
  bool any_given() const { return !classifier.empty() || !features.empty() || before || after || trees || per_length; }
  bool balanced() const { return rates == "balanced"; }
  /// With `raw_only`, features that need more than the thesis's raw moves throw UsageError.
  training::Recipe recipe(training::Task task, std::uint64_t seed, int threads, bool raw_only) const;
};
}  // namespace blindspot::lab
