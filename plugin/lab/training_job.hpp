#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/human/policy.hpp"
#include "core/training/predictor_training.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/model_job.hpp"

namespace blindspot::lab {

/// What `train miss`, `train mistakes` and `train outcome` share.
struct TrainingJob {
  cli::ModelJob job;
  std::uint64_t seed = 1;
  bool by_group = false;

  std::vector<cli::Flag> flags(std::string argument, std::string argument_help);
  /// The path for the model. Throws UsageError if none was given.
  const std::string& model_path() const;
  /// The built-in policy, or the one given with --model.
  human::Policy policy(cli::Console& console) const;
};

/// Shows each predictor's cross-validated figures beside the base rate's.
training::TrainingReport report_to(cli::Console& console);

}  // namespace blindspot::lab
