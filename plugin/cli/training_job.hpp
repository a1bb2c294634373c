#pragma once

#include "plugin/cli/model_job.hpp"

namespace blindspot {

/// What `train miss`, `train mistakes` and `train outcome` share.
struct TrainingJob {
  ModelJob job;
  std::uint64_t seed = 1;
  bool by_group = false;

  std::vector<Flag> flags(std::string argument, std::string argument_help);
  /// The path for the model. Throws UsageError if none was given.
  const std::string& model_path() const;
  /// The built-in policy, or the one given with --model.
  Policy policy() const;
};

/// Shows each predictor's cross-validated figures beside the base rate's.
TrainingReport report_to(Console& console);

}  // namespace blindspot
