#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/human/habits.hpp"
#include "core/human/opponent.hpp"
#include "core/learn/model_file.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/sources/own_games.hpp"

// What the moves say of a person, and playing as a person would.
namespace blindspot::api {

void Analyst::performances(GameInput& games, const Sink<const InputGame&, const ByColor<human::Performance>&>& sink,
                           const Job& job) {
  const human::HumanModels& people = human_models();
  job.tell(WorkBegun{"positions", games.count_positions()});
  batch(job, false)
      .run([&] { return games.next(); },
           [&](const InputGame& record) { return people.strength.performances(people.crowd, record.game); },
           [&](const InputGame& record, const ByColor<human::Performance>& sides) {
             job.tell(WorkDone{static_cast<double>(record.game.main_line.moves.size() + 1)});
             sink(record, sides);
           });
}

human::RatingEstimate Analyst::rating(std::span<const human::Performance> games) {
  return human_models().strength.estimate(games);
}

PlayerModel Analyst::learn_player(GameInput& games, const Job& job) {
  /// Older games tell little of how one plays now, and these take half a minute.
  constexpr std::size_t kMostGames = 600;
  const std::vector<OwnGame> all = read_own_games(games, config().rating, job);
  const auto newest = std::span(all).last(std::min(all.size(), kMostGames));
  const human::Policy crowd = models().policy();
  std::vector<human::OwnMoves> moves(newest.size());
  job.tell(WorkBegun{"games", newest.size()});
  in_parallel(newest.size(), config().pool.jobs, [&](std::size_t at) {
    job.throw_if_stopped();
    moves[at] = human::own_moves(crowd, newest[at].game, newest[at].side, newest[at].rating);
    job.tell(WorkDone{1});
  });
  job.tell(WorkEnded{});
  PlayerModel model{learn::fitted_on(crowd.fingerprint(), human::Habits::fit(moves).save()), newest.size()};
  for (const human::OwnMoves& game : moves) model.moves += game.size();
  if (model.moves == 0) throw Error("the player made no move in the chosen games");
  return model;
}

Move Analyst::play(const History& history, const Player& player, Random& random, const Job& job) {
  const human::HumanModels& people = human_models();
  return human::draw_move(people, history, player, {}, batch(job).evaluator(), random);
}

}  // namespace blindspot::api
