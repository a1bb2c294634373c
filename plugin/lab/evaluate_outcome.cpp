#include <cstddef>
#include <memory>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/human/game_states.hpp"
#include "core/human/lookahead_policy.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"
#include "core/training/metrics.hpp"
#include "core/training/played_games.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/game_samples.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/tables/scoreboard.hpp"

namespace blindspot::lab {
namespace {

struct EvaluateOutcomeOptions {
  cli::ModelJob job;
  Sampling sampling{.every = 15};
};

/// Each names White, Black or, at one half, neither.
std::vector<Scoreboard::Entry> verdicts(const human::OutcomeModel& model, const training::PlayedGame& game,
                                        const human::SampledState& state) {
  const bool white_won = game.winner() == Color::White;
  std::vector<Scoreboard::Entry> entries;
  const auto add = [&](const char* name, double white_lead) {
    entries.push_back({name, white_lead > 0 ? 1 : white_lead < 0 ? 0 : 0.5, white_won});
  };
  const Position& position = state.so_far.history().current();
  const human::OutcomeChances ours = model.chances(state.so_far, state.score);
  add("Blindspot", ours.white - ours.black);
  if (state.score)
    add("engine's score", analysis::WhiteScore(*state.score, position.turn()).seen_by(Color::White).clamped());
  add("more material", position.board().material(Color::White) - position.board().material(Color::Black));
  add("higher rating", game.ratings()[Color::White] - game.ratings()[Color::Black]);
  add("always White", 1);
  return entries;
}

void evaluate(const EvaluateOutcomeOptions& options, cli::Console& console) {
  constexpr std::size_t kFirstPly = 11;
  constexpr std::size_t kLastPly = 100;
  const cli::ModelJob& job = options.job;
  const api::Config settings = api::load_config(job.sources);
  api::Output output(job.output, job.files);
  api::GameInput input = options.sampling.selection.open(job.files, console, job.sources);
  const api::ModelSet model_set = cli::make_models(
      job.models, {human::Policy::kKind, human::LookaheadPolicy::kKind, human::OutcomeModel::kKind}, console);
  const human::Policy policy = model_set.policy();
  const auto model = model_set.load_on<human::OutcomeModel>(policy);
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job(), !job.no_engine);
  Scoreboard board("positions in decisive games", {{"winner named", training::plain_accuracy}});
  console.begin_progress("positions", input.count_positions());
  batch.run(
      [&] {
        return next_rated_game(input, settings.rating,
                               [](const training::PlayedGame& game) { return game.winner().has_value(); });
      },
      [&](const RatedGame& game) {
        std::vector<std::size_t> plies;  // never the last position: the game is still in progress
        for (std::size_t ply = kFirstPly; ply <= kLastPly && ply < game.played.plies(); ++ply) {
          if (options.sampling.takes(game, ply)) plies.push_back(ply);
        }
        return human::sample_states(game.played.history(), game.played.ratings(), plies, policy,
                                    settings.analysis.limits, batch.evaluator());
      },
      [&](const RatedGame& game, const std::vector<human::SampledState>& states) {
        const ByColor<int> ratings = game.played.ratings();
        for (const human::SampledState& state : states) {
          if (state.so_far.decided()) continue;
          board.add(game.origin.game, (ratings[Color::White] + ratings[Color::Black]) / 2,
                    verdicts(model, game.played, state));
        }
        console.advance(static_cast<double>(game.played.plies() + 1));
      });
  output.write(board.text());
  output.commit();
}

}  // namespace

cli::Command evaluate_outcome_command() {
  const auto options = std::make_shared<EvaluateOutcomeOptions>();
  options->job.sources.command_defaults = api::kOutcomeDefaults;
  cli::Command command{"outcome", "How often the likelier winner at plies 11 to 100 of a decisive game does win"};
  command.add(cli::no_engine_flag(options->job.no_engine))
      .add(options->job.flags("games", "Finished, rated games"))
      .add(options->sampling.flags());
  command.run = [options](cli::Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot::lab
