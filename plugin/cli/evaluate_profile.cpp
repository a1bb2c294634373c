#include <fmt/core.h>

#include <numeric>

#include "core/human/label_row.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/label_input.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/profile_text.hpp"
#include "plugin/models.hpp"

namespace blindspot {
namespace {

void evaluate(const ModelJob& job, Console& console) {
  const Settings settings = load_settings(job.sources);
  Output output(job.output, job.files);
  const HumanModels models = ModelShelf(job.models).human();
  std::vector<Encounter> encounters;
  for (const MissExample& example : read_labels(job.files, settings, true, console)) {
    const auto& [question, deep, shallow] = example.subject;
    encounters.push_back({models.miss.curve(models.policy, example.subject), question.player.rating, example.missed,
                          kinds_of(question.history, {deep->score, deep->line}, question.player)});
  }
  if (encounters.empty()) throw Error("the input holds no only moves to measure on");
  const BlindSpots spots(encounters);
  std::size_t outside = 0;
  std::size_t flagged = 0;
  for (const Finding& finding : spots.findings) {
    outside += finding.tally.low > 1 || finding.tally.high < 1 ? 1 : 0;
    flagged += finding.verdict == Finding::Verdict::Usual ? 0 : 1;
  }
  output.write(fmt::format(
      "{} only moves of many players, taken as one player's. What stands out here is the model's error.\n{}\n"
      "Of {} categories, {} have an interval without 1 (chance gives one in twenty), and {} would be reported.\n",
      encounters.size(), findings_table(spots.findings), spots.findings.size(), outside, flagged));
  output.commit();
}

}  // namespace

Command evaluate_profile_command() {
  const auto job = std::make_shared<ModelJob>();
  Command command{"profile", "Whether the misses of many players match those expected, in each category of a profile"};
  command.add(job->flags("labels", "CSV files from `label`"));
  command.run = [job](Console& console) { evaluate(*job, console); };
  return command;
}

}  // namespace blindspot
