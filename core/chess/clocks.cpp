#include "core/chess/clocks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"

namespace blindspot::inline chess {
namespace {

std::size_t first_ply_of(const Game& game, Color side) { return game.start.turn() == side ? 0 : 1; }

Color mover_at(const Game& game, std::size_t ply) { return ply % 2 == 0 ? game.start.turn() : !game.start.turn(); }

/// Older games have no tag for it. But Lichess does not time a first move, so its clock shows the whole allowance.
bool went_berserk(const Game& game, Color side, TimeControl control) {
  if (game.tag(std::string(name(side)) + "Berserk") == "true") return true;
  const std::size_t first = first_ply_of(game, side);
  if (!is_lichess_game(game) || first >= game.main_line.moves.size() || control.base == 0) return false;
  const auto clock = commented_seconds(game.main_line.moves[first], "clk");
  return clock && std::abs(*clock - control.base / 2.0) < 1;
}

std::optional<double> written_think(const GameMove& node) {
  if (const auto seconds = commented_seconds(node, "emt")) return seconds;
  const auto tenths = commented_seconds(node, "timestamp");
  return tenths ? std::optional(*tenths / 10) : std::nullopt;
}

/// In chess.com's daily games, such as "1/86400", the clocks may be anything.
bool has_meaningless_clocks(const Game& game) {
  return game.tag("TimeControl").starts_with("1/") && equal_ignoring_case(game.tag("Site"), "chess.com");
}

std::optional<double> clock_after(const Game& game, std::size_t ply) {
  const auto& moves = game.main_line.moves;
  const auto written = commented_seconds(moves[ply], "clk");
  if ((!written && !written_think(moves[ply])) || has_meaningless_clocks(game)) return std::nullopt;
  if (written) return written;

  const auto control = time_control_for(game, mover_at(game, ply));
  if (!control) return std::nullopt;
  // More time may have been added when the first period ended.
  const auto period = WrittenTimeControl::parse(game.tag("TimeControl"))->moves;
  if (period && std::cmp_greater_equal(ply / 2 + 1, *period)) return std::nullopt;
  const auto unless_negative = [](double seconds) { return seconds >= 0 ? std::optional(seconds) : std::nullopt; };
  double change = 0;
  for (std::size_t next = ply + 2; next >= 2; next -= 2) {
    if (const auto clock = commented_seconds(moves[next - 2], "clk")) return unless_negative(*clock + change);
    const auto spent = written_think(moves[next - 2]);
    if (!spent) return std::nullopt;
    change += control->increment - *spent;
  }
  return game.start.move_number() == 1 ? unless_negative(control->base + change) : std::nullopt;
}

/// Some move of a game is nearly always made within seconds, so the increment is the usual one just above the greatest
/// gain.
std::optional<TimeControl> control_shown_by(const std::vector<MoveClock>& moves) {
  constexpr std::array kUsualIncrements{2, 3, 5, 10, 15, 30, 60};  // more is a new period
  double most = 0;
  double increment = 0;
  for (const MoveClock& move : moves) {
    most = std::max(most, move.after.value_or(0));
    if (move.before && move.after && *move.after - *move.before < kUsualIncrements.back())
      increment = std::max(increment, *move.after - *move.before);
  }
  constexpr double kADay = 86'400;
  if (most == 0 || most >= kADay) return std::nullopt;
  return TimeControl{
      static_cast<int>(std::ceil(most)),
      increment > 0 ? *std::upper_bound(kUsualIncrements.begin(), kUsualIncrements.end(), increment) : 0};
}

std::optional<double> time_spent(MoveClock move, int increment) {
  constexpr double kRounding = 1;
  if (!move.before || !move.after) return std::nullopt;
  const double spent = *move.before + increment - *move.after;
  return spent < -kRounding ? std::nullopt : std::optional(std::max(spent, 0.0));
}

}  // namespace

std::optional<TimeControl> time_control_for(const Game& game, Color side) {
  const auto control = time_control_of(game);
  if (!control || !went_berserk(game, side, *control)) return control;
  // At 1+2, the increment is all that Lichess takes away.
  return TimeControl{*control == TimeControl{60, 2} ? control->base : control->base / 2, 0};
}

std::optional<double> clock_before(const Game& game, std::size_t ply) {
  return ply < 2 ? std::nullopt : clock_after(game, ply - 2);
}

GameClocks::GameClocks(const Game& game) : moves(game.main_line.moves.size()) {
  if (has_meaningless_clocks(game)) return;
  for (std::size_t ply = 0; ply < moves.size(); ++ply)
    moves[ply] = {ply < 2 ? std::nullopt : moves[ply - 2].after, clock_after(game, ply)};
  for (const Color side : kColors) {
    const auto tagged = time_control_for(game, side);
    controls[side] = tagged ? tagged : control_shown_by(moves);
    const std::size_t first = first_ply_of(game, side);
    if (tagged && first < moves.size() && moves[first].after && game.start.move_number() == 1)
      moves[first].before = tagged->base;
  }
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    MoveClock& move = moves[ply];
    const auto& control = controls[mover_at(game, ply)];
    const bool is_untimed = ply < 2 && is_lichess_game(game);
    move.spent = written_think(game.main_line.moves[ply]);
    if (!move.spent && control) move.spent = time_spent(move, is_untimed ? 0 : control->increment);
  }
}

}  // namespace blindspot::inline chess
