#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"

namespace blindspot::formats {

/// Which games of the input are wanted, and whose moves. It looks at tags only.
struct GameFilter {
  std::vector<std::string> players;  ///< aliases of one person; empty for everyone
  std::optional<std::string> since;  ///< a sortable date
  std::set<Speed> speeds;            ///< empty for all
  std::optional<std::size_t> last;
  std::optional<std::size_t> first;
  /// Otherwise every alias must occur, since one that does not is likely mistyped.
  bool one_name_suffices = false;
  ByColor<bool> sides(const Game& game) const;
  /// By everything but `first` and `last`.
  bool admits(const Game& game) const;
  bool needs_survey() const { return !players.empty() || last; }
};

/// A look over all the tags before any work: it checks the players' names and finds the newest games.
class GameSurvey {
 public:
  explicit GameSurvey(const GameFilter& filter) : filter_(filter) {}

  void add(std::size_t index, const Game& game, std::size_t plies);
  bool has_seen_enough() const {
    return filter_.first && !filter_.needs_survey() && admitted_.size() >= *filter_.first;
  }
  /// Throws Error, with the names that are there, if one of the filter's names is not.
  void check_players() const;
  /// The chosen games' plies by their index.
  std::map<std::size_t, std::size_t> chosen() const;

 private:
  struct Entry {
    std::size_t index;
    std::size_t plies;
    std::string time;  // sorts as text; empty if unknown
  };

  const GameFilter& filter_;
  std::map<std::string, std::size_t> games_by_name_;
  std::vector<Entry> admitted_;
};

}  // namespace blindspot::formats
