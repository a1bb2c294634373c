#include <numeric>

#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/game_samples.hpp"
#include "plugin/cli/json_lines.hpp"
#include "plugin/cli/shard_output.hpp"

namespace blindspot {
namespace {

struct OutcomeOptions {
  GameJob job;
  std::vector<std::string> models;
  bool no_engine = false;
};

void outcome(const OutcomeOptions& options, Console& console) {
  const Settings settings = options.job.settings();
  RecordOutput output(options.job.output, options.job.files, options.job.selection.shard);
  GameInput input(options.job.files, console, options.job.selection);
  const ModelShelf shelf(options.models);
  shelf.expect_only({Policy::kKind, OutcomeModel::kKind});
  const auto policy = shelf.load<Policy>();
  const auto model = shelf.load<OutcomeModel>();
  Batch batch(settings.pool, console, !options.no_engine);
  AssumedRatingNote assumed;
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return input.next(); },
            [&](const InputGame& record) {
              ByColor<int> ratings;
              for (const Color side : kColors)
                ratings[side] = settings.rating.rating_of(record.game, side).on_lichess();
              std::vector<std::size_t> plies(record.game.main_line.moves.size());
              std::iota(plies.begin(), plies.end(), 1);
              std::vector<OutcomeChances> chances;
              for (const auto& [so_far, score] : sample_states(record.game.history(), ratings, plies, policy,
                                                               settings.analysis.limits, batch.evaluator())) {
                chances.push_back(model.chances(so_far, score));
              }
              return chances;
            },
            [&](const InputGame& record, const std::vector<OutcomeChances>& chances) {
              for (const Color side : kColors) assumed.check(settings.rating.rating_of(record.game, side), console);
              console.advance(static_cast<double>(chances.size() + 1));
              output.write(record.origin.index, outcome_json(record.origin.index, chances));
            });
  output.commit(console);
}

}  // namespace

Command outcome_command() {
  const auto options = std::make_shared<OutcomeOptions>();
  options->job.sources.command_defaults = kOutcomeDefaults;
  Command command{"outcome", "Give the two players' win, draw and loss chances after each ply (default depth 8)"};
  command.add(options->job.flags()).add(no_engine_flag(options->no_engine)).add(model_flag(options->models));
  options->job.selection.shard.attach_to(command);
  command.run = [options](Console& console) { outcome(*options, console); };
  return command;
}

}  // namespace blindspot
