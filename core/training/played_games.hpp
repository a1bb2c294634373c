#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/player.hpp"
#include "core/human/rating_scale.hpp"

namespace blindspot::training {

/// A rated game cut down to what models learn from, small enough to hold 200,000 in memory.
class PlayedGame {
 public:
  /// Absent unless both players have a rating and the game has moves, none of them null. Ratings are converted to
  /// Lichess's scale.
  static std::optional<PlayedGame> from(const Game& game, const human::RatingSettings& ratings = {});

  std::size_t plies() const { return history_.plies(); }
  const History& history() const { return history_; }
  Color mover(std::size_t ply) const { return ply % 2 == 0 ? history_.start().turn() : !history_.start().turn(); }
  ByColor<int> ratings() const { return ratings_; }
  /// Whoever plays move `ply`, counted from 0.
  Player player(std::size_t ply) const;

  /// The mover's Win% before the move, by the file's own `[%eval]`.
  std::optional<double> win_percent_before(std::size_t ply) const;
  /// Whether the move was a mistake, by the file's own `[%eval]`.
  std::optional<bool> was_mistake(std::size_t ply) const;
  /// Whether that is known, and the mover stood between 10 and 90 Win%. Where the game is decided, a mistake is all
  /// but impossible, and predicting none is too easy.
  bool is_open(std::size_t ply) const;

  bool is_finished() const { return finished_; }
  std::optional<Color> winner() const { return winner_; }

 private:
  History history_;
  ByColor<int> ratings_;
  ByColor<std::optional<TimeControl>> time_controls_;
  std::vector<std::optional<float>> clocks_;          // before each move; empty if the game has none
  std::vector<std::optional<float>> white_percents_;  // after each move; likewise
  bool early_pool_ = false;
  bool finished_ = false;
  std::optional<Color> winner_;
};

/// One move of one game in a list.
struct PlyOfGame {
  std::uint32_t game;
  std::uint32_t ply;
};

}  // namespace blindspot::training
