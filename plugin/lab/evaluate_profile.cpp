#include <fmt/core.h>

#include <cstddef>
#include <memory>
#include <vector>

#include "core/base/error.hpp"
#include "core/human/forecaster.hpp"
#include "core/study/profile/blind_spots.hpp"
#include "core/study/profile/categories.hpp"
#include "core/training/human_models.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/label_input.hpp"
#include "plugin/render/profile_text.hpp"

namespace blindspot::lab {
namespace {

void evaluate_profiles(const cli::ModelJob& job, cli::Console& console) {
  const api::Config settings = api::load_config(job.sources);
  api::Output output(job.output, job.files);
  const human::HumanModels models = cli::make_models(job.models, api::ModelSet::human_kinds(), console).human();
  std::vector<study::OnlyMoveAttempt> attempts;
  for (const training::MissExample& example : read_labels(job.files, settings, true, console)) {
    const auto& [query, deep, shallow] = example.subject;
    attempts.push_back({models.miss.curve(models.policy, example.subject), query.player.rating, example.missed,
                        study::kinds_of(query.history, {deep->score, deep->line}, query.player)});
  }
  if (attempts.empty()) throw Error("the input holds no only moves to measure on");
  const study::BlindSpots spots(attempts);
  std::size_t outside = 0;
  std::size_t flagged = 0;
  for (const study::Finding& finding : spots.findings) {
    outside += finding.tally.low > 1 || finding.tally.high < 1 ? 1 : 0;
    flagged += finding.status == study::Finding::Status::Usual ? 0 : 1;
  }
  output.write(fmt::format(
      "{} only moves of many players, taken as one player's. What stands out here is the model's error.\n{}\n"
      "Of {} categories, {} have an interval without 1 (chance gives one in twenty), and {} would be reported.\n",
      attempts.size(), render::findings_table(spots.findings), spots.findings.size(), outside, flagged));
  output.commit();
}

}  // namespace

cli::Command evaluate_profile_command() {
  const auto job = std::make_shared<cli::ModelJob>();
  cli::Command command{"profile",
                       "Whether the misses of many players match those expected, in each category of a profile"};
  command.add(job->flags("labels", "CSV files from `label`"));
  command.run = [job](cli::Console& console) { evaluate_profiles(*job, console); };
  return command;
}

}  // namespace blindspot::lab
