#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/study/plan/cause.hpp"
#include "core/study/plan/player_error.hpp"

namespace blindspot::study {

/// One exercise of a drill.
struct Card {
  enum class Kind : std::uint8_t {
    BetterMove,
    Reply,       ///< to the move that the player chose
    Repertoire,  ///< a better move, where an opening error was repeated
    Practice,    ///< one of Lichess's puzzles
    Line,        ///< some moves of the player's repertoire
    Unsound,     ///< a better move, where the repertoire has a mistake
  };

  Kind kind;
  Puzzle puzzle;
  /// For each of the solver's moves, the others that are good enough. Any of them ends the exercise.
  std::vector<std::vector<Move>> alternatives;
  std::vector<Cause> causes;
  std::shared_ptr<const explain::Explanation> why;  ///< of the player's move; null for a practice card
  std::string source_id;                            ///< of a practice card: Lichess's id and rating
  int source_rating = 0;
  /// Where it was played; absent for a practice card.
  std::optional<std::size_t> game;
  std::size_t ply = 0;
  double loss = 0;  ///< Win% points, over all the times that it was played
  double miss_chance = 0.5;
  /// From 0 to 100: how like the player's misses it is. Absent if they are too few to learn from.
  std::optional<double> rank;

  /// Lichess's themes: those of a practice card, and else those of the puzzles that may follow it.
  std::vector<std::string_view> themes;

  double reach = 0;  ///< of a line: the chance that a game with its colour gets to its start
  std::string note;  ///< the player's own, on the moves of a line

  /// Progress is kept under this.
  std::string id() const;
};

/// As in JSON: "better-move".
std::string_view name(Card::Kind kind);

/// Cards for those mistakes and repeated errors that teach something, each position once, and without their
/// alternatives.
std::vector<Card> cards_for(std::span<const PlayerError> errors);

}  // namespace blindspot::study
