#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/training/thesis/example.hpp"
#include "plugin/lab/recipe_flags.hpp"

namespace blindspot::lab {

/// One table of an experiment's TOML file: data, and the classifiers to try on it. See docs/research/papers.md.
struct ExperimentPlan {
  struct Source {
    std::string file;
    std::size_t records = 0;   ///< read from it
    std::size_t examples = 0;  ///< kept of those
  };
  /// One row of the results.
  struct Arm {
    std::string theme;
    RecipeFlags recipe;  ///< its classifier may also be "majority", "last-mover" or "engine"
    int depth = 0;
  };

  std::string experiment;
  std::string table;
  /// Changes with any of the table's settings, so that a result is never taken for another's.
  std::string fingerprint;
  training::Task task = training::Task::Miss;
  Source train;
  Source test;
  std::size_t every = 10;
  bool balanced = true;
  std::vector<Arm> arms;
};

/// `quick` takes a twentieth of the data, and the first value of every list but the classifiers'.
/// Throws UsageError, naming the file and line, for an unknown key or a bad value.
std::vector<ExperimentPlan> read_experiment(const std::string& file, bool quick);

}  // namespace blindspot::lab
