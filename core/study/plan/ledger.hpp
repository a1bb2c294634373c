#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/review/review.hpp"
#include "core/study/plan/game_costs.hpp"
#include "core/study/plan/player_error.hpp"
#include "core/study/plan/sound_move.hpp"

namespace blindspot::study {

/// One player's losses in many games.
class Ledger {
 public:
  /// A move of the player's in the opening.
  struct OpeningMove {
    std::size_t ply;
    std::string position;  ///< its id
    Move played;
    double points;       ///< lost by it; 0 unless it is an error
    double peer_chance;  ///< that a peer plays it
  };

  struct Entry {
    std::size_t game;  ///< as numbered by whoever added it
    std::string date;  ///< empty if it is not known
    std::string opponent;
    GameCosts costs;
    std::vector<OpeningMove> opening;
    /// What peers would lose here by the errors that the player had made in the same positions before.
    double peers_repeat = 0;
    std::string played;  ///< the day with the time, if that is known
  };

  /// The entries oldest first, with repeated opening errors among their losses, and the errors with all their causes.
  struct Accounts {
    std::vector<Entry> entries;
    std::vector<PlayerError> errors;
    std::vector<SoundMove> sound;

    /// Those of the games that are early, and the rest.
    std::pair<Accounts, Accounts> split(const std::function<bool(const Entry&)>& is_early) const;
  };

  /// `side` must have been judged.
  void add(std::size_t number, const Game& game, const review::GameReview& review, Color side);
  Accounts accounts() const;

 private:
  Accounts accounts_;  // as they were added
};

}  // namespace blindspot::study
