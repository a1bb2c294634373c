#include "core/chess/uci_move.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/row_input.hpp"
#include "plugin/cli/scoreboard.hpp"

namespace blindspot {
namespace {

struct PlayedRow {
  Origin origin;
  Question played;  // its move is the one that the person played
  std::optional<Move> maia;
};

Expected<PlayedRow> parse_row(const CsvReader::Row& row, const Origin& origin) {
  auto played = parse_question(row, "played");
  if (!played) return played.failure();
  const auto maia = parse_uci(played->history.current(), row["maia_likeliest"]);
  return PlayedRow{origin, std::move(*played), maia ? std::optional(*maia) : std::nullopt};
}

void evaluate(const ModelJob& job, Console& console) {
  const Settings settings = load_settings(job.sources);
  Output output(job.output, job.files);
  RowInput input(job.files, std::array<std::string_view, 3>{"moves", "rating", "played"}, console);
  const HumanModels models = ModelShelf(job.models).human();
  Batch batch(settings.pool, console, !job.no_engine);
  Scoreboard board("moves", {{"share right", base_rate}});
  console.begin_progress("positions", input.count_rows());
  batch.run([&] { return input.next(parse_row); },
            [&](const PlayedRow& row) {
              std::vector<Scoreboard::Entry> entries;
              const auto guess = [&](const char* name, Move move) {
                entries.push_back({name, 1, move == row.played.best});
              };
              const auto likeliest = [&](Trace trace) {
                return Forecaster(models, row.played.history, row.played.player, trace, {}).likeliest_move();
              };
              if (Evaluator* evaluator = batch.evaluator()) {
                const Search search = evaluator->search(shallow_search(row.played.history, settings.analysis.limits));
                guess("Blindspot", likeliest(search.iterations));
                guess("engine's first move", search.deepest().best().move());
              }
              guess("policy alone", likeliest({}));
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

Command evaluate_policy_command() {
  const auto job = std::make_shared<ModelJob>();
  Command command{"policy", "How often the likeliest move, as `predict` gives it, is the one played"};
  command.add(no_engine_flag(job->no_engine)).add(job->flags("positions", "CSV with moves, rating and played"));
  command.run = [job](Console& console) { evaluate(*job, console); };
  return command;
}

}  // namespace blindspot
