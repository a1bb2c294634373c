#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_samples.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/scoreboard.hpp"

namespace blindspot {
namespace {

struct EvaluateOutcomeOptions {
  ModelJob job;
  Sampling sampling{.every = 15};
};

/// Each names White, Black or, at one half, neither.
std::vector<Scoreboard::Entry> verdicts(const OutcomeModel& model, const PlayedGame& game, const SampledState& state) {
  const bool white_won = game.winner() == Color::White;
  std::vector<Scoreboard::Entry> entries;
  const auto add = [&](const char* name, double white_lead) {
    entries.push_back({name, white_lead > 0 ? 1 : white_lead < 0 ? 0 : 0.5, white_won});
  };
  const Position& position = state.so_far.history().current();
  const OutcomeChances ours = model.chances(state.so_far, state.score);
  add("Blindspot", ours.white - ours.black);
  if (state.score) add("engine's score", WhiteScore(*state.score, position.turn()).seen_by(Color::White).clamped());
  add("more material", position.board().material(Color::White) - position.board().material(Color::Black));
  add("higher rating", game.ratings()[Color::White] - game.ratings()[Color::Black]);
  add("always White", 1);
  return entries;
}

void evaluate(const EvaluateOutcomeOptions& options, Console& console) {
  constexpr std::size_t kFirstPly = 11;
  constexpr std::size_t kLastPly = 100;
  const ModelJob& job = options.job;
  const Settings settings = load_settings(job.sources);
  Output output(job.output, job.files);
  GameInput input(job.files, console, options.sampling.selection);
  const ModelShelf shelf(job.models);
  shelf.expect_only({Policy::kKind, OutcomeModel::kKind});
  const auto policy = shelf.load<Policy>();
  const auto model = shelf.load<OutcomeModel>();
  Batch batch(settings.pool, console, !job.no_engine);
  Scoreboard board("positions in decisive games", {{"winner named", plain_accuracy}});
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return next_rated_game(input, [](const PlayedGame& game) { return game.winner().has_value(); }); },
            [&](const RatedGame& game) {
              std::vector<std::size_t> plies;  // never the last position: the game is still in progress
              for (std::size_t ply = kFirstPly; ply <= kLastPly && ply < game.played.plies(); ++ply) {
                if (options.sampling.takes(game, ply)) plies.push_back(ply);
              }
              return sample_states(game.played.history(), game.played.ratings(), plies, policy,
                                   settings.analysis.limits, batch.evaluator());
            },
            [&](const RatedGame& game, const std::vector<SampledState>& states) {
              const ByColor<int> ratings = game.played.ratings();
              for (const SampledState& state : states) {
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

Command evaluate_outcome_command() {
  const auto options = std::make_shared<EvaluateOutcomeOptions>();
  options->job.sources.command_defaults = kOutcomeDefaults;
  Command command{"outcome", "How often the likelier winner at plies 11 to 100 of a decisive game does win"};
  command.add(no_engine_flag(options->job.no_engine))
      .add(options->job.flags("games", "Finished, rated games"))
      .add(options->sampling.flags());
  command.run = [options](Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot
