#pragma once

#include "core/human/policy.hpp"
#include "core/learn/model_file.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/lab/game_samples.hpp"
#include "plugin/lab/training_job.hpp"

namespace blindspot::lab {

/// What it takes to fit a model that stands on the policy to searched positions of games.
struct SampledRun {
  SampledRun(const TrainingJob& training, const Sampling& sampling, cli::Console& console)
      : settings(api::load_config(training.job.sources)),
        output(training.model_path(), training.job.files),
        input(sampling.selection.open(training.job.files, console, training.job.sources)),
        policy(training.policy(console)),
        analyst(cli::make_analyst(settings, {}, console)),
        batch(analyst.batch(console.job())) {
    console.begin_progress("positions", input.count_positions());
  }

  template <class Model>
  void save(const Model& model) {
    output.write(learn::fitted_on(policy.fingerprint(), model.save()));
    output.commit();
  }

  api::Config settings;
  api::Output output;
  api::GameInput input;
  human::Policy policy;
  api::Analyst analyst;
  api::Batch batch;
};

}  // namespace blindspot::lab
