#include "core/study/plan/symptoms.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace blindspot::study {
namespace {

/// A pace that leaves time for a game of 60 moves.
constexpr std::array<ClockMark, 4> kUsualMarks{{{10, 0.85}, {20, 0.55}, {30, 0.3}, {40, 0.15}}};

/// There is at least one value.
double quantile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(std::lround(share * static_cast<double>(values.size() - 1)))];
}

ClockSymptoms clock_symptoms(Cause cause, Entries entries) {
  std::vector<const ClockUse*> games;
  for (const Ledger::Entry& entry : entries) {
    if (entry.costs.points_lost_by(cause) > 0.0 && !entry.costs.clock.left.empty()) games.push_back(&entry.costs.clock);
  }
  if (games.empty()) return {};
  const auto median = [&](auto figure) {
    std::vector<double> values;
    values.reserve(games.size());
    for (const ClockUse* game : games) values.push_back(figure(*game));
    return quantile(values, 0.5);
  };
  ClockSymptoms found{.games = games.size(),
                      .longest_think = median([](const ClockUse& game) { return game.longest_think / game.base; }),
                      .moves = static_cast<int>(median([](const ClockUse& game) { return game.last_move(); }))};
  for (const ClockMark& mark : kUsualMarks) {
    if (mark.move > found.moves) break;
    // A game that has ended by then stands as it ended.
    found.share_there = median(
        [&](const ClockUse& game) { return game.share_after(std::min(mark.move, game.last_move())).value_or(1); });
    if (found.share_there >= 0.9 * mark.share) continue;
    found.behind = mark;
    break;
  }
  return found;
}

}  // namespace

Symptoms::Symptoms(Cause cause, const Ledger::Accounts& accounts) {
  if (is_of_the_clock(cause)) clock = clock_symptoms(cause, accounts.entries);
  std::vector<double> moves;
  std::vector<double> times_spent;
  std::vector<double> usual_times;
  for (const PlayerError& error : accounts.errors) {
    if (!error.has_cause(cause) || cause == Cause::LosingOnTime || cause == Cause::BurningTime) continue;
    const explain::Explanation& why = *error.why;
    ++errors;
    queens += error.loses_queen ? 1 : 0;
    hasty += error.time.is_hasty() ? 1 : 0;
    ++causes[error.causes[0]];
    if (const explain::Idea* idea = why.flaw && !why.turns_on_better_move() ? &*why.flaw : why.reason())
      ++ideas[idea->id];
    const explain::PlayedLine& line = (why.turns_on_better_move() ? why.better : why.refutation).line;
    if (!line.moves.empty()) ++key_pieces[line.start.board().role_on(line.moves[0].from())];
    moves.push_back(why.position().move_number());
    if (!error.time.spent || !error.time.usual) continue;
    times_spent.push_back(*error.time.spent);
    usual_times.push_back(*error.time.usual);
  }
  if (moves.empty()) return;
  first_move = static_cast<int>(quantile(moves, 0.25));
  last_move = static_cast<int>(quantile(moves, 0.75));
  if (times_spent.empty()) return;
  spent = quantile(times_spent, 0.5);
  usual = quantile(usual_times, 0.5);
}

std::size_t PlanTarget::times_in(Cause cause, Entries entries) const {
  std::size_t times = 0;
  for (const Ledger::Entry& entry : entries) {
    if (clock) {
      times += entry.costs.clock.share_after(clock->move).value_or(1) < clock->share ? 1 : 0;
    } else {
      for (const Loss& loss : entry.costs.losses) times += loss.cause == cause ? 1 : 0;
    }
  }
  return times;
}

PlanTarget target_for(const CauseCost& cost, const Symptoms& symptoms, Entries entries) {
  constexpr std::size_t kFewestGames = 20;
  constexpr std::size_t kMostGames = 60;
  constexpr double kKept = 0.7;
  PlanTarget target{.games = kFewestGames, .clock = symptoms.clock.behind};
  const double rate = static_cast<double>(target.times_in(cost.cause, entries)) / static_cast<double>(cost.games);
  // Where it is rare, a short run would meet the target by luck.
  while (target.games < kMostGames && rate * static_cast<double>(target.games) < 4) target.games += kFewestGames;
  target.usual = std::max<std::size_t>(std::lround(rate * static_cast<double>(target.games)), 1);
  target.most = static_cast<std::size_t>(kKept * static_cast<double>(target.usual));
  return target;
}

}  // namespace blindspot::study
