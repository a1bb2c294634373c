#include "plugin/cli/training_job.hpp"

#include <fmt/core.h>

namespace blindspot {

std::vector<Flag> TrainingJob::flags(std::string argument, std::string argument_help) {
  Command all;
  all.add(job.flags(std::move(argument), std::move(argument_help)))
      .add(seed_flag(seed))
      .add(switch_flag("--by-group", "Also show what each group of inputs adds to those before it", by_group));
  return all.flags;
}

const std::string& TrainingJob::model_path() const {
  if (job.output.empty()) throw UsageError("give a file for the model with -o");
  return job.output;
}

Policy TrainingJob::policy() const {
  const ModelShelf shelf(job.models);
  shelf.expect_only({Policy::kKind});
  return shelf.load<Policy>();
}

TrainingReport report_to(Console& console) {
  return [&console](const std::string& name, Forecasts forecasts) {
    std::vector<Forecast> constant(forecasts.begin(), forecasts.end());
    const double rate = base_rate(forecasts);
    for (Forecast& forecast : constant) forecast.chance = rate;
    console.show(fmt::format(
        "{:<26} {} examples, base rate {:.3f}; cross-validated AUC {:.4f}, log loss {:.4f} (base rate's: {:.4f})\n",
        name + ':', forecasts.size(), rate, auc(forecasts), log_loss(forecasts), log_loss(constant)));
  };
}

}  // namespace blindspot
