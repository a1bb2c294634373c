#include "core/review/game_ending.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "core/analysis/dead_position.hpp"
#include "core/analysis/draw_claims.hpp"
#include "core/base/text.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/time_control.hpp"

namespace blindspot::review {

namespace {

/// Lichess calls it a time forfeit too when a player has gone, and the other claims the win.
bool was_left(const Game& game, const Position& last) {
  constexpr double kLongestLastThink = 30;  // seconds, or a fifth of the time if that is more
  const auto control = time_control_for(game, last.turn());
  if (!game.winner() || !control || control->speed() == Speed::Correspondence || !is_lichess_game(game)) return false;
  const auto left = clock_before(game, game.main_line.moves.size());
  return left && (game.winner() == last.turn() || *left > std::max(kLongestLastThink, control->base / 5.0));
}

}  // namespace

std::string_view name(GameEnding ending) {
  constexpr std::array<std::string_view, 11> kNames{"checkmate", "resignation", "time",        "abandonment",
                                                    "stalemate", "repetition",  "fifty-moves", "dead-position",
                                                    "agreement", "unknown",     "unfinished"};
  return kNames[static_cast<std::size_t>(ending)];
}

GameEnding ending_of(const Game& game) {
  const History history = game.history();
  const Position& last = history.current();
  if (!has_legal_move(last)) return last.in_check() ? GameEnding::Checkmate : GameEnding::Stalemate;
  if (!game.is_finished()) return GameEnding::Unfinished;

  // Lichess writes "Time forfeit" or "Normal". chess.com begins with the winner's name, as in "NAME won on time".
  const std::string how = to_lower(game.tag("Termination"));
  if (how == "time forfeit" && was_left(game, last)) return GameEnding::Abandonment;
  if (how == "time forfeit" || how.ends_with("on time") || how.ends_with("timeout vs insufficient material"))
    return GameEnding::Time;
  if (how.ends_with("abandoned")) return GameEnding::Abandonment;
  if (points_of(game, Color::White) != 0.5)
    return how == "normal" || how.ends_with("resignation") ? GameEnding::Resignation : GameEnding::Unknown;
  if (how.ends_with("agreement")) return GameEnding::Agreement;
  if (analysis::is_dead(last)) return GameEnding::DeadPosition;
  if (history.occurrences() >= 3 || how.ends_with("repetition")) return GameEnding::Repetition;
  if (analysis::completes_fifty_moves(last)) return GameEnding::FiftyMoves;
  return how == "normal" ? GameEnding::Agreement : GameEnding::Unknown;
}

}  // namespace blindspot::review
