#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/time_control.hpp"
#include "core/formats/opening_set.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot::formats {

/// How a game ended. A win or a loss is that of the filter's player.
enum class GameResult : std::uint8_t { Win, Loss, Draw, WhiteWins, BlackWins, Unfinished };

/// A tag that a filter needs, and that leaves open whether the game is wanted.
struct UnclearTag {
  std::string cause;  ///< such as "the date could not be read"; the same for all games alike
  std::string value;  ///< as written
};

/// A filter's answer for one game.
struct Admission {
  bool is_admitted = false;
  /// Why the game was left out though it may fit; or what was doubtful, though it is admitted.
  std::optional<UnclearTag> unclear;
};

/// Which games of the input are wanted, and whose moves. An empty list lets all through.
struct GameFilter {
  std::vector<std::string> players;    ///< aliases of one person
  std::vector<std::string> opponents;  ///< any of them
  std::optional<Color> colour;         ///< the player's
  std::optional<std::string> since;    ///< a sortable date
  std::optional<std::string> until;    ///< the last day that is wanted
  std::set<Speed> speeds;
  std::set<GameResult> results;
  OpeningSet openings;
  std::optional<std::size_t> last;
  std::optional<std::size_t> first;
  /// Otherwise every alias must occur, since one that does not is likely mistyped.
  bool one_name_suffices = false;

  /// Throws UsageError if it asks for the player's colour or result without saying who that is.
  void check() const;
  /// Those whose moves are wanted.
  ByColor<bool> sides(const Game& game) const;
  /// By everything but `first` and `last`. The moves are played only if they matter; a game in which that fails is
  /// admitted, so that its fault gets named.
  Admission admit(const PgnRecord& record) const;
  bool needs_survey() const { return !players.empty() || !opponents.empty() || last; }
};

}  // namespace blindspot::formats
