#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/time_control.hpp"
#include "core/review/review.hpp"
#include "core/study/plan/cause.hpp"

namespace blindspot::study {

/// What decides who a player's peers are in one game.
struct Circumstances {
  int rating = 1500;  ///< on Lichess's scale
  std::optional<TimeControl> time_control;
  std::optional<Speed> speed;
  bool early_pool = false;  ///< on Lichess in its first years, when a rating meant another strength
};

/// `rating` is that side's, on Lichess's scale.
Circumstances circumstances_of(const Game& game, Color side, int rating);

/// How a player spent their time in one game, in seconds.
struct ClockUse {
  double base = 0;
  std::map<int, double> left;  ///< after each move, by its number; empty without clocks
  double longest_think = 0;
  int longest_move = 0;

  int last_move() const { return left.empty() ? 0 : left.rbegin()->first; }
  /// Of the initial time.
  std::optional<double> share_after(int move) const;
};

/// What a cause took at one move.
struct Loss {
  Cause cause;
  std::size_t ply;
  double points;
  review::MoveTime time;
};

/// Where one player's points went in one game.
struct GameCosts {
  GameCosts() = default;
  /// `side` must have been judged.
  GameCosts(const Game& game, const review::GameReview& review, Color side);

  /// Absent if the game cannot show it, as one without clocks cannot show haste.
  std::optional<double> points_lost_by(Cause cause) const;

  Circumstances circumstances;
  std::vector<Loss> losses;
  bool has_clocks = false;
  bool says_how_it_ended = false;
  bool is_finished = false;

  ClockUse clock;
};

/// The plies in which an error counts as one of the opening repertoire.
inline constexpr std::size_t kRepertoirePlies = 24;

}  // namespace blindspot::study
