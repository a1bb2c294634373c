#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/features/habit_keys.hpp"
#include "core/human/policy.hpp"

namespace blindspot::human {

struct OwnGame {
  Game game;
  Color side;
  int rating;              ///< on Lichess's scale
  std::size_t number = 0;  ///< among the games that were read
};

/// One of a person's moves, among those that the crowd considers.
struct OwnMove {
  struct Option {
    float log_chance;  ///< in the crowd
    std::vector<features::HabitKey> keys;
  };

  std::size_t ply;
  std::vector<Option> options;  ///< the one played is first
};

using OwnMoves = std::vector<OwnMove>;

/// Those of one side that were not forced.
OwnMoves own_moves(const Policy& crowd, const OwnGame& own);

/// How one person differs from the crowd of their rating: a weight for each thing that they like or avoid, from a
/// kind of move to a move in one position. A weight stays near zero until their games speak for it.
class Habits {
 public:
  static constexpr std::string_view kKind = "player";

  /// Older games tell little of how one plays now, and these take a few seconds.
  static constexpr std::size_t kMostGames = 400;

  /// The games are oldest first, and newer ones count more.
  static Habits fit(std::span<const OwnMoves> games);
  static Habits load(std::string_view file);
  std::string save() const;

  /// What is added to the log of the crowd's chance.
  float liking(std::span<const features::HabitKey> keys) const;

 private:
  std::unordered_map<features::HabitKey, float> weights_;
};

}  // namespace blindspot::human
