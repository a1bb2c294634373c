#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/human/habits.hpp"
#include "core/human/opponent.hpp"
#include "core/human/personal_policy.hpp"
#include "core/learn/model_file.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/sources/own_games.hpp"

// What the moves say of a person, and playing as a person would.
namespace blindspot::api {

namespace {

std::vector<human::OwnMoves> newest_moves_in(std::span<const human::OwnGame> games, const human::Policy& crowd,
                                             int threads, const Job& job) {
  const auto newest = games.last(std::min(games.size(), human::Habits::kMostGames));
  std::vector<human::OwnMoves> moves(newest.size());
  job.tell(WorkBegun{"games", newest.size()});
  in_parallel(newest.size(), threads, [&](std::size_t at) {
    job.throw_if_stopped();
    moves[at] = human::own_moves(crowd, newest[at]);
    job.tell(WorkDone{1});
  });
  job.tell(WorkEnded{});
  return moves;
}

human::Rating rating_in(const PositionQuestion& question, const Config& config) {
  return config.review_options(question.rating).rating.rating_of(Game(), question.history.current().turn());
}

}  // namespace

void Analyst::performances(GameInput& games, const Sink<const InputGame&, const ByColor<human::Performance>&>& sink,
                           const Job& job) {
  const human::HumanModels& people = human_models();
  job.tell(WorkBegun{"positions", games.count_positions()});
  games.count_each_once();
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
  const human::Policy crowd = models().policy();
  const auto moves = newest_moves_in(read_own_games(games, config().rating, job), crowd, config().pool.jobs, job);
  PlayerModel model{learn::fitted_on(crowd.fingerprint(), human::Habits::fit(moves).save()), moves.size()};
  for (const human::OwnMoves& game : moves) model.moves += game.size();
  if (model.moves == 0) throw Error("the player made no move in the chosen games");
  return model;
}

human::Person Analyst::person(std::span<const human::OwnGame> games, const Job& job) {
  const human::Policy& crowd = human_models().crowd;
  const human::OwnGame& newest = games.back();
  return {human::personal_policy(crowd, human::Habits::fit(newest_moves_in(games, crowd, config().pool.jobs, job))),
          player_at(newest.game, 0, newest.rating)};
}

human::Person Analyst::anybody(const PositionQuestion& question) {
  return {human_models().policy, {rating_in(question, config()).on_lichess()}};
}

review::Choices Analyst::choices(const PositionQuestion& question, const human::Person& mover) {
  return review::choices_in(question.history, human_models(), mover, rating_in(question, config()));
}

Move Analyst::play(const History& history, const human::Person& person, Random& random, const Job& job) {
  human::HumanModels people = human_models();
  people.policy = person.policy;
  return human::draw_move(people, history, person.player, {}, batch(job).evaluator(), random);
}

Move Analyst::play(const History& history, const Player& player, Random& random, const Job& job) {
  const human::HumanModels& people = human_models();
  return human::draw_move(people, history, player, {}, batch(job).evaluator(), random);
}

double Analyst::think(const History& history, const Player& player, const human::ClockFace& clock, Random& random,
                      const Job& job) {
  const human::HumanModels& people = human_models();
  return human::draw_think(people, history, player, clock, batch(job).evaluator(), random);
}

bool Analyst::accepts_draw(const History& history, Color side, const Job& job) {
  return human::accepts_draw(history, side, *batch_with_engines(job).evaluator());
}

}  // namespace blindspot::api
