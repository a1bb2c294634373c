#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/human/habits.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/sources/own_games.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/tables/scoreboard.hpp"

namespace blindspot::lab {
namespace {

struct EvaluatePlayerOptions {
  cli::GameJob job;
  std::size_t learnt = 200;
  std::size_t tested = 200;
};

bool is_named(const human::OwnMove& move, const human::Habits& habits) {
  const auto score = [&](const human::OwnMove::Option& option) {
    return option.log_chance + habits.liking(option.keys);
  };
  const float played = score(move.options[0]);
  return std::none_of(move.options.begin() + 1, move.options.end(),
                      [&](const auto& other) { return score(other) >= played; });
}

void evaluate(const EvaluatePlayerOptions& options, cli::Console& console) {
  constexpr std::size_t kOpeningPlies = 10;
  const cli::GameJob& job = options.job;
  api::Analyst analyst = job.analyst(api::ModelSet::policy_kinds(), console);
  api::Output output(job.output, job.files);
  api::GameInput input = job.open(console);
  const auto games = api::read_own_games(input, analyst.config().rating, console.job());
  if (games.size() <= options.learnt)
    throw Error(fmt::format("the player has {} games, so none is left to test on", games.size()));
  const human::Policy crowd = analyst.models().policy();
  std::vector<human::OwnMoves> moves(std::min(games.size(), options.learnt + options.tested));
  in_parallel(moves.size(), analyst.config().pool.jobs,
              [&](std::size_t at) { moves[at] = human::own_moves(crowd, games[at]); });

  const auto earlier = std::span(moves).first(options.learnt);
  const auto from_all = human::Habits::fit(earlier);
  const auto few = earlier.last((earlier.size() + 9) / 10);
  const auto from_few = human::Habits::fit(few);
  Scoreboard openings("later moves of the first ten plies", {{"share right", training::base_rate}});
  Scoreboard rest("later moves after ply 10", {{"share right", training::base_rate}});
  for (std::size_t at = earlier.size(); at < moves.size(); ++at) {
    for (const human::OwnMove& move : moves[at]) {
      Scoreboard& board = move.ply < kOpeningPlies ? openings : rest;
      board.add(at, games[at].rating,
                {{fmt::format("from {} games", earlier.size()), 1, is_named(move, from_all)},
                 {fmt::format("from the last {}", few.size()), 1, is_named(move, from_few)},
                 {"the crowd", 1, is_named(move, {})}});
    }
  }
  output.write(rest.text() + "\n" + openings.text());
  output.commit();
}

}  // namespace

cli::Command evaluate_player_command() {
  const auto options = std::make_shared<EvaluatePlayerOptions>();
  cli::Command command{"player", "How often a model of one person, from their oldest games, names their later moves"};
  command.add(options->job.flags())
      .add(cli::model_flag(options->job.models))
      .add(cli::number_flag("--learn", "The games to learn from (200)", 1, 100'000, options->learnt))
      .add(cli::number_flag("--test", "The games after them to test on (200)", 1, 100'000, options->tested));
  command.run = [options](cli::Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot::lab
