#include "core/study/plan/game_costs.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"

namespace blindspot::study {
namespace {

using review::MoveReview;

constexpr analysis::Score kWinning = analysis::Score::centipawns(300);
/// A mistake within so many plies of the player's last one belongs to a collapse.
constexpr std::size_t kShakenPlies = 6;

/// A move is hasty if it takes a quarter of an even share of the time, while a third of the time is left.
bool is_hasty(review::MoveTime time, TimeControl control) {
  return time.spent <= control.expected_duration() / 160.0 && time.left >= std::max(60.0, control.base / 3.0);
}

bool is_time_trouble(review::MoveTime time, TimeControl control) { return time.left < control.base / 10.0; }

std::vector<Loss> losses_by_errors(const review::GameReview& review, Color side, std::optional<TimeControl> control) {
  std::vector<Loss> losses;
  std::optional<std::size_t> last_mistake;
  double total = 0;
  for (const MoveReview& move : review.moves) {
    if (move.mover() != side || !move.why) continue;
    const double points = std::max(move.loss(), 0.0) / 100;
    const auto count_as = [&](Cause cause) { losses.push_back({cause, move.ply, points}); };
    total += points;
    count_as(cause_of(*move.why));
    if (!move.is_mistake()) continue;
    if (last_mistake && move.ply - *last_mistake <= kShakenPlies) count_as(Cause::Collapsing);
    last_mistake = move.ply;
    if (!move.time || !control) continue;
    if (is_hasty(*move.time, *control)) count_as(Cause::Haste);
    if (is_time_trouble(*move.time, *control)) count_as(Cause::TimeTrouble);
  }
  // An opponent may hand a point back to be lost again, but a game has only one.
  for (Loss& loss : losses) loss.points /= std::max(total, 1.0);
  return losses;
}

}  // namespace

GameCosts::GameCosts(const Game& game, const review::GameReview& review, Color side)
    : says_how_it_ended(!game.tag("Termination").empty() && game.is_finished()), is_finished(game.is_finished()) {
  const human::Rating& rating = review.sides[side].rating;
  const bool on_lichess = game.tag("Site").find("lichess.org") != std::string_view::npos;
  circumstances = {rating.on_lichess(), time_control_of(game), speed(game),
                   on_lichess && date_of(game).value_or("9") < "2016"};
  losses = losses_by_errors(review, side, circumstances.time_control);

  const MoveReview* costliest = nullptr;  // since the position was first won
  for (const MoveReview& move : review.moves) {
    if (move.mover() != side) continue;
    has_clocks = has_clocks || move.time;
    // A win that the player never saw is a missed tactic. This one must still be there after their move.
    if (was_winning && move.why && (costliest == nullptr || move.loss() > costliest->loss())) costliest = &move;
    was_winning = was_winning || std::min(move.before.seen_by(side), move.after.seen_by(side)) >= kWinning;
  }
  const double points = points_of(game, side).value_or(1);
  if (points == 1) return;
  const MoveReview& last = review.moves.back();
  if (was_winning) losses.push_back({Cause::Converting, costliest != nullptr ? costliest->ply : last.ply, 1 - points});
  if (points == 0 && review.story.ending == review::GameEnding::Time)
    losses.push_back({Cause::LosingOnTime, last.ply, last.after.seen_by(side).win_percent() / 100});
}

std::optional<double> GameCosts::points_lost_by(Cause cause) const {
  if ((cause == Cause::Haste || cause == Cause::TimeTrouble) && !has_clocks) return std::nullopt;
  if (cause == Cause::LosingOnTime && !says_how_it_ended) return std::nullopt;
  if (cause == Cause::Converting && !is_finished) return std::nullopt;
  if (cause == Cause::RepeatedOpeningErrors) return std::nullopt;
  double points = 0;
  for (const Loss& loss : losses) points += loss.cause == cause ? loss.points : 0;
  return points;
}

}  // namespace blindspot::study
