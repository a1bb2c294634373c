#include "plugin/lab/training_job.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/base/error.hpp"
#include "core/training/metrics.hpp"
#include "plugin/api/models.hpp"

namespace blindspot::lab {

std::vector<cli::Flag> TrainingJob::flags(std::string argument, std::string argument_help) {
  cli::Command all;
  all.add(job.flags(std::move(argument), std::move(argument_help)))
      .add(cli::seed_flag(seed))
      .add(cli::switch_flag("--by-group", "Also show what each group of inputs adds to those before it", by_group));
  return all.flags;
}

const std::string& TrainingJob::model_path() const {
  if (job.output.empty()) throw UsageError("give a file for the model with -o");
  return job.output;
}

human::Policy TrainingJob::policy(cli::Console& console) const {
  return cli::make_models(job.models, api::ModelSet::policy_kinds(), console).policy();
}

training::TrainingReport report_to(cli::Console& console) {
  return [&console](const std::string& name, training::Observations observations) {
    std::vector<training::Observation> constant(observations.begin(), observations.end());
    const double rate = training::base_rate(observations);
    for (training::Observation& observation : constant) observation.chance = rate;
    console.show(fmt::format(
        "{:<26} {} examples, base rate {:.3f}; cross-validated AUC {:.4f}, log loss {:.4f} (base rate's: {:.4f})\n",
        name + ':', observations.size(), rate, training::auc(observations), training::log_loss(observations),
        training::log_loss(constant)));
  };
}

}  // namespace blindspot::lab
