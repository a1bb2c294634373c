#include "core/study/plan/game_costs.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/player.hpp"

namespace blindspot::study {
namespace {

using review::MoveReview;

constexpr analysis::Score kWinning = analysis::Score::centipawns(300);
/// A mistake within so many plies of the player's last one belongs to a collapse.
constexpr std::size_t kShakenPlies = 6;

bool is_time_trouble(const review::MoveTime& time, TimeControl control) {
  return time.left && *time.left < control.base / 10.0;
}

/// The easy move on which most time was wasted, if such moves together wasted a tenth of the player's time.
const MoveReview* worst_waste_of_time(const review::GameReview& review, Color side, TimeControl control) {
  constexpr double kEasy = 0.1;  // the peers' chance of a mistake
  const MoveReview* worst = nullptr;
  double wasted = 0;
  for (const MoveReview& move : review.moves) {
    if (move.mover() != side || !move.peers || move.peers->forecast.mistake_chance >= kEasy) continue;
    wasted += move.time.overtime();
    if (worst == nullptr || move.time.overtime() > worst->time.overtime()) worst = &move;
  }
  return wasted > control.expected_duration() / 10.0 ? worst : nullptr;
}

std::vector<Loss> losses_by_errors(const review::GameReview& review, Color side, std::optional<TimeControl> control) {
  std::vector<Loss> losses;
  std::optional<std::size_t> last_mistake;
  double total = 0;
  for (const MoveReview& move : review.moves) {
    if (move.mover() != side || !move.why) continue;
    const double points = std::max(move.loss(), 0.0) / 100;
    const auto count_as = [&](Cause cause) { losses.push_back({cause, move.ply, points, move.time}); };
    total += points;
    count_as(cause_of(*move.why));
    if (!move.is_mistake()) continue;
    if (last_mistake && move.ply - *last_mistake <= kShakenPlies) count_as(Cause::Collapsing);
    last_mistake = move.ply;
    if (move.time.is_hasty()) count_as(Cause::Haste);
    if (control && is_time_trouble(move.time, *control)) count_as(Cause::TimeTrouble);
  }
  // An opponent may hand a point back to be lost again, but a game has only one.
  for (Loss& loss : losses) loss.points /= std::max(total, 1.0);
  return losses;
}

ClockUse clock_use_of(const review::GameReview& review, Color side, TimeControl control) {
  ClockUse use{static_cast<double>(std::max(control.base, 1))};
  for (const MoveReview& move : review.moves) {
    if (move.mover() != side || !move.time.clock) continue;
    use.left[move.position.move_number()] = *move.time.clock;
    if (move.time.spent <= use.longest_think) continue;
    use.longest_think = *move.time.spent;
    use.longest_move = move.position.move_number();
  }
  return use;
}

}  // namespace

Circumstances circumstances_of(const Game& game, Color side, int rating) {
  return {rating, time_control_for(game, side), speed(game), is_from_early_pool(game.tag("Site"), written_date(game))};
}

std::optional<double> ClockUse::share_after(int move) const {
  const auto found = left.find(move);
  return found == left.end() ? std::nullopt : std::optional(found->second / base);
}

GameCosts::GameCosts(const Game& game, const review::GameReview& review, Color side)
    : says_how_it_ended(!game.tag("Termination").empty() && game.is_finished()), is_finished(game.is_finished()) {
  circumstances = circumstances_of(game, side, review.sides[side].rating.on_lichess());
  losses = losses_by_errors(review, side, circumstances.time_control);

  bool was_winning = false;
  const MoveReview* costliest = nullptr;  // since the position was first won
  for (const MoveReview& move : review.moves) {
    if (move.mover() != side) continue;
    has_clocks = has_clocks || (move.time.spent && move.time.usual);
    // A win that the player never saw is a missed tactic. This one must still be there after their move.
    if (was_winning && move.why && (costliest == nullptr || move.loss() > costliest->loss())) costliest = &move;
    was_winning = was_winning || std::min(move.before.seen_by(side), move.after.seen_by(side)) >= kWinning;
  }
  const double points = points_of(game, side).value_or(1);
  if (was_winning && points < 1)
    losses.push_back({Cause::Converting, costliest != nullptr ? costliest->ply : review.moves.back().ply, 1 - points});
  if (points == 0 && review.story.ending == review::GameEnding::Time) {
    const MoveReview& last = review.moves.back();
    losses.push_back({Cause::LosingOnTime, last.ply, last.after.seen_by(side).win_percent() / 100});
  }
  if (!circumstances.time_control) return;
  clock = clock_use_of(review, side, *circumstances.time_control);
  const double lost_to_clock =
      points_lost_by(Cause::TimeTrouble).value_or(0) + points_lost_by(Cause::LosingOnTime).value_or(0);
  const MoveReview* waste = worst_waste_of_time(review, side, *circumstances.time_control);
  if (waste != nullptr && lost_to_clock > 0)
    losses.push_back({Cause::BurningTime, waste->ply, std::min(lost_to_clock, 1.0), waste->time});
}

std::optional<double> GameCosts::points_lost_by(Cause cause) const {
  const bool needs_clocks = cause == Cause::Haste || cause == Cause::TimeTrouble || cause == Cause::BurningTime;
  if (needs_clocks && !has_clocks) return std::nullopt;
  if (cause == Cause::LosingOnTime && !says_how_it_ended) return std::nullopt;
  if (cause == Cause::Converting && !is_finished) return std::nullopt;
  if (cause == Cause::RepeatedOpeningErrors) return std::nullopt;
  double points = 0;
  for (const Loss& loss : losses) points += loss.cause == cause ? loss.points : 0;
  return points;
}

}  // namespace blindspot::study
