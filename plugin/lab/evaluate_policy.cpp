#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/move_query.hpp"
#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/chess/move.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/label_row.hpp"
#include "core/human/forecaster.hpp"
#include "core/training/metrics.hpp"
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

namespace blindspot::lab {
namespace {

struct PlayedRow {
  api::Origin origin;
  analysis::MoveQuery played;  // its move is the one that the person played
  std::optional<Move> maia;
};

Expected<PlayedRow> parse_played_row(const formats::CsvReader::Row& row, const api::Origin& origin) {
  auto played = formats::parse_query(row, "played");
  if (!played) return played.failure();
  const auto maia = parse_uci(played->history.current(), row["maia_likeliest"]);
  return PlayedRow{origin, std::move(*played), maia ? std::optional(*maia) : std::nullopt};
}

void evaluate(const cli::ModelJob& job, cli::Console& console) {
  const api::Config settings = api::load_config(job.sources);
  api::Output output(job.output, job.files);
  api::RowInput input(job.files, std::array<std::string_view, 3>{"moves", "rating", "played"}, console.job());
  const human::HumanModels models = cli::make_models(job.models, api::ModelSet::human_kinds(), console).human();
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job(), !job.no_engine);
  Scoreboard board("moves", {{"share right", training::base_rate}});
  console.begin_progress("positions", input.count_rows());
  batch.run(
      [&] { return input.next(parse_played_row); },
      [&](const PlayedRow& row) {
        std::vector<Scoreboard::Entry> entries;
        const auto guess = [&](const char* name, Move move) { entries.push_back({name, 1, move == row.played.best}); };
        const auto forecaster = [&](analysis::Iterations iterations) {
          return human::Forecaster(models, row.played.history, row.played.player, iterations, {});
        };
        if (analysis::Evaluator* evaluator = batch.evaluator()) {
          const analysis::Search search =
              evaluator->search(human::shallow_search(row.played.history, settings.analysis.limits));
          const human::Forecaster informed = forecaster(search.iterations);
          guess("Blindspot", informed.likeliest_move(
                                 informed.search_tempting(settings.review_options().tempting, *evaluator).iterations));
          guess("engine's first move", search.deepest().best().move());
        }
        guess("policy alone", forecaster({}).likeliest_move());
        const human::Policy::View glance = models.policy.at_a_glance().view(row.played.history);
        guess("at a glance", glance.moves()[glance.odds(row.played.player).ranking().front()]);
        if (row.maia) guess("Maia-1", *row.maia);
        return entries;
      },
      [&](const PlayedRow& row, const std::vector<Scoreboard::Entry>& entries) {
        board.add(row.origin.game, row.played.player.rating, entries);
        console.advance(1);
      });
  output.write(board.text());
  output.commit();
}

}  // namespace

cli::Command evaluate_policy_command() {
  const auto job = std::make_shared<cli::ModelJob>();
  cli::Command command{"policy", "How often the likeliest move, as `predict` gives it, is the one played"};
  command.add(cli::no_engine_flag(job->no_engine)).add(job->flags("positions", "CSV with moves, rating and played"));
  command.run = [job](cli::Console& console) { evaluate(*job, console); };
  return command;
}

}  // namespace blindspot::lab
