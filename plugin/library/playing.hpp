#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/time_control.hpp"
#include "core/review/game_ending.hpp"
#include "plugin/api/job.hpp"
#include "plugin/library/current_analyst.hpp"
#include "plugin/library/library.hpp"
#include "plugin/library/studies.hpp"

namespace blindspot::library {

struct PlaySetup {
  History history;  ///< the game goes on from here
  Color side = Color::White;
  std::optional<Id> person;
  std::optional<Id> against;  ///< whose model; or else anybody of `rating`
  int rating = 1500;          ///< on Lichess
  std::optional<TimeControl> control;
  std::string date;  ///< the user's own day, as PGN writes it
};

struct TimedMove {
  Move move;
  std::optional<double> clock;  ///< the seconds left after it
};

struct Reply {
  Position position;
  Move move;
  std::optional<double> seconds;  ///< that a person would have taken; absent without a clock
};

/// The user's side in a game against Blindspot.
Color users_side(const Game& game);

/// Games against Blindspot. Each is a sheet until it ends, and then becomes one of its player's games, which does not
/// count for their plan. All throw NotFound or UsageError.
class Playing {
 public:
  Playing(Library& library, CurrentAnalyst& analyst, Studies& studies)
      : library_(library), analyst_(analyst), studies_(studies) {}

  Sheet begin(const PlaySetup& setup);
  /// Moves are made, or taken back. `ending` is for a resignation by the user, or the time of the side to move.
  Sheet put(Id play, std::span<const TimedMove> moves, std::optional<review::GameEnding> ending);
  /// It is not yet made.
  Reply reply(Id play, const api::Job& job);
  /// The game has ended if the opponent accepts.
  Sheet offer_draw(Id play, const api::Job& job);

 private:
  Sheet store(Sheet sheet, const Game& game);

  Library& library_;
  CurrentAnalyst& analyst_;
  Studies& studies_;
};

}  // namespace blindspot::library
