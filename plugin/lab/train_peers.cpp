#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/review/game_ending.hpp"
#include "core/training/peer_training.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/model_job.hpp"
#include "plugin/lab/lab_commands.hpp"

namespace blindspot::lab {
namespace {

struct TrainPeersOptions {
  cli::ModelJob job;
  std::size_t first = 2000;
  std::size_t with_clocks = 600;
  std::size_t deep = 400;
  std::string from;
  std::vector<std::string> recent;
};

/// As PGN: the first games, and since few have clocks, the first of those that do. Each has both ratings and a time
/// control.
std::string sample_of(api::GameInput& input, const TrainPeersOptions& options) {
  std::string pgn;
  std::size_t with_clocks = 0;
  while (const auto record = input.next()) {
    const Game& game = record->game;
    const bool is_wanted_for_clocks = clock_before(game, 2) && with_clocks++ < options.with_clocks;
    if (record->origin.index > options.first && !is_wanted_for_clocks) continue;
    if (tagged_rating(game, Color::White) && tagged_rating(game, Color::Black) && time_control_of(game))
      pgn += formats::to_pgn(game);
  }
  if (pgn.empty()) throw Error("the input holds no game with both ratings and a time control");
  return pgn;
}

/// By the game's place in the sample, and the side.
using Costs = std::map<std::pair<std::size_t, Color>, study::GameCosts>;

Costs costs_at(int depth, const std::string& pgn, std::optional<std::size_t> first, const cli::ModelJob& job,
               cli::Console& console) {
  api::Config config = api::load_config(job.sources);
  config.analysis.limits.depth = depth;
  config.tempting.moves = 0;  // they change no mark
  api::Analyst analyst = cli::make_analyst(std::move(config), {}, console);
  auto games = api::GameInput::from_text("the sample", pgn, console.job(), {.first = first});
  Costs costs;
  const auto add = [&](api::InputGame& record, const review::GameReview& review) {
    for (const Color side : kColors) {
      if (review.sides[side].is_reviewed()) costs.try_emplace({record.origin.index, side}, record.game, review, side);
    }
  };
  analyst.review_all(games, {}, add, console.job());
  return costs;
}

study::PeerCosts fitted_peers(const TrainPeersOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.job;
  api::GameInput input(job.files, console.job());
  const std::string pgn = sample_of(input, options);
  const Costs shallow = costs_at(study::PeerCosts::kShallowDepth, pgn, {}, job, console);
  const Costs deep = costs_at(study::PeerCosts::kFullDepth, pgn, options.deep, job, console);
  std::vector<training::CostedGame> games;
  for (const auto& [key, costs] : shallow)
    games.push_back({costs, deep.contains(key) ? std::optional(deep.at(key)) : std::nullopt});
  console.show(fmt::format("From {} sides of games.\n", games.size()));
  return training::fit_peer_costs(games);
}

/// Only the last position of a game that was lost on time needs a search.
std::vector<training::FlagFall> flag_falls(const TrainPeersOptions& options, cli::Console& console) {
  api::Analyst analyst = cli::make_analyst(api::load_config(options.job.sources), {}, console);
  api::GameInput input(options.recent, console.job());
  std::vector<training::FlagFall> sides;
  std::vector<analysis::SearchRequest> last_positions;
  std::vector<std::size_t> losers;
  std::map<std::string, std::vector<std::size_t>> sides_of;  // by name
  while (const auto record = input.next()) {
    const Game& game = record->game;
    if (!game.is_finished() || !clock_before(game, 2)) continue;
    for (const Color side : kColors) {
      const History history = game.history();
      if (points_of(game, side) == 0.0 && history.current().turn() == side &&
          review::ending_of(game) == review::GameEnding::Time) {
        last_positions.push_back({history, {study::PeerCosts::kShallowDepth, 1}});
        losers.push_back(sides.size());
      }
      sides_of[std::string(player_name(game, side))].push_back(sides.size());
      sides.push_back(
          {study::circumstances_of(game, side, analyst.config().rating.rating_of(game, side).on_lichess())});
    }
  }
  constexpr std::size_t kRegular = 100;  // games
  for (const auto& [player, own] : sides_of) {
    for (const std::size_t at : own) sides[at].is_regular = own.size() >= kRegular;
  }
  if (losers.empty()) throw Error("--recent holds no game with clock times that was lost on time");
  api::Batch work = analyst.batch(console.job());
  auto searches = work.evaluator()->search_all(last_positions);
  for (std::size_t at = 0; at < losers.size(); ++at)
    sides[losers[at]].points = searches[at].deepest().lines[0].score.win_percent() / 100;
  return sides;
}

void train(const TrainPeersOptions& options, cli::Console& console) {
  const cli::ModelJob& job = options.job;
  if (job.output.empty()) throw UsageError("give a file for the model with -o");
  api::Output output(job.output, job.files);
  study::PeerCosts peers =
      options.from.empty()
          ? fitted_peers(options, console)
          : cli::make_models({options.from}, {study::PeerCosts::kKind}, console).load<study::PeerCosts>();
  if (!options.recent.empty()) training::refit_losing_on_time(peers, flag_falls(options, console));
  output.write(peers.save());
  output.commit();

  console.show("Points lost in 100 games of 10 minutes:\n  1200   1600   2000\n");
  for (const study::Cause cause : study::kCauses) {
    if (cause == study::Cause::RepeatedOpeningErrors) continue;
    const auto at = [&](int rating) {
      return 100 * peers.points_lost_by(cause, {rating, TimeControl{600, 0}}, study::PeerCosts::kFullDepth);
    };
    console.show(fmt::format("{:>6.1f} {:>6.1f} {:>6.1f}  {}\n", at(1200), at(1600), at(2000), text_of(cause).name));
  }
}

}  // namespace

cli::Command train_peers_command() {
  const auto options = std::make_shared<TrainPeersOptions>();
  cli::Command command{"peers", "What players of each rating and speed lose by each cause, for plans",
                       options->job.flags("games", "Rated games of many people")};
  std::erase_if(command.flags, [](const cli::Flag& flag) { return flag.name == "--model" || flag.name == "--depth"; });
  command.add(cli::number_flag("--first", "The games to learn from (2000)", 1, 10'000'000, options->first))
      .add(cli::number_flag("--with-clocks", "Also the first so many that have clock times (600)", 0, 10'000'000,
                            options->with_clocks))
      .add(cli::number_flag("--deep", "How many are searched to depth 14 as well as 8 (400)", 1, 10'000'000,
                            options->deep))
      .add(cli::repeated_flag("--recent", "FILE", "Fit losing on time on these games, which have clock times",
                              options->recent))
      .add(cli::text_flag("--from", "MODEL", "Take all but losing on time from this model", options->from));
  command.run = [options](cli::Console& console) { train(*options, console); };
  return command;
}

}  // namespace blindspot::lab
