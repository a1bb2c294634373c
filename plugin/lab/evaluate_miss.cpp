#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/move_query.hpp"
#include "core/base/expected.hpp"
#include "core/base/text.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/label_row.hpp"
#include "core/human/forecaster.hpp"
#include "core/training/metrics.hpp"
#include "core/training/thesis/classifications.hpp"
#include "core/training/thesis/example.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/api/sources/row_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/tables/scoreboard.hpp"
#include "plugin/lab/trial.hpp"

namespace blindspot::lab {
namespace {

struct TestRow {
  api::Origin origin;
  analysis::MoveQuery query;  // all that the model is shown
  bool missed;
  std::optional<double> maia;
};

Expected<TestRow> parse_test_row(const formats::CsvReader::Row& row, const api::Origin& origin) {
  auto query = formats::parse_query(row);
  if (!query) return query.failure();
  const auto missed = formats::parse_missed(row["missed"]);
  if (!missed) return missed.failure();
  return TestRow{origin, std::move(*query), *missed, parse_number<double>(row["maia_p_miss"])};
}

void evaluate(const Trial& trial, cli::Console& console) {
  if (trial.is_wanted()) return trial.run(console);
  const cli::ModelJob& job = trial.job;
  const api::Config settings = api::load_config(job.sources);
  api::Output output(job.output, job.files);
  api::RowInput input(job.files, std::array<std::string_view, 4>{"moves", "rating", "best", "missed"}, console.job());
  const human::HumanModels models = cli::make_models(job.models, api::ModelSet::human_kinds(), console).human();
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job(), !job.no_engine);
  auto board = Scoreboard::for_chances("only moves");
  std::vector<training::Example> examples;
  std::vector<training::Observation> observations;
  console.begin_progress("positions", input.count_rows());
  batch.run(
      [&, left = trial.choice.first.value_or(SIZE_MAX)]() mutable {
        return left-- == 0 ? std::nullopt : input.next(parse_test_row);
      },
      [&](const TestRow& row) {
        const analysis::MoveQuery& query = row.query;
        const auto view = models.policy.view(query.history);
        std::vector<Scoreboard::Entry> entries{
            {"Blindspot", human::predict(query, models, settings.analysis, {.moves = 0}, batch.evaluator()).miss_chance,
             row.missed},
            {"policy alone", 1.0 - view.odds(query.player).played[view.index_of(query.best)], row.missed}};
        if (row.maia) entries.push_back({"Maia-1", *row.maia, row.missed});
        return entries;
      },
      [&](const TestRow& row, const std::vector<Scoreboard::Entry>& entries) {
        board.add(row.origin.game, row.query.player.rating, entries);
        examples.push_back({row.query.history, {row.query.best}, row.missed ? 1 : 0, row.origin.game});
        observations.push_back({entries[0].chance, row.missed});
        console.advance(1);
      });
  output.write(board.text());
  const double cut = trial.recipe.balanced() ? training::base_rate(observations) : 0.5;
  training::Classifications classifications;
  for (std::size_t at = 0; at < examples.size(); ++at)
    classifications.push_back({examples[at].label, observations[at].chance > cut ? 1 : 0, examples[at].game});
  output.write(fmt::format("\nFound or missed, with the cut at a chance of {:.3f}\n", cut));
  output.write(trial.table({"Blindspot", std::move(classifications)}, std::move(examples), batch));
  output.commit();
}

}  // namespace

cli::Command evaluate_miss_command() {
  const auto trial = std::make_shared<Trial>(training::Task::Miss);
  cli::Command command{"miss", "The miss chance, as `predict` gives it, on labelled only moves"};
  command.add(trial->flags());
  command.run = [trial](cli::Console& console) { evaluate(*trial, console); };
  return command;
}

}  // namespace blindspot::lab
