#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "core/chess/history.hpp"
#include "core/chess/position.hpp"

// Lichess's opening names, which are compiled in. All is looked up by position, so transpositions count.
namespace blindspot::openings {

struct OpeningName {
  std::string_view eco;   ///< "B90"
  std::string_view name;  ///< "Sicilian Defense: Najdorf Variation"
};

/// What a game played, by the last position in it that has a name.
struct Opening {
  std::string_view eco;
  std::string_view name;
  std::size_t ply = 0;  ///< the move that reached that position, from 1; 0 if the game starts there
};

std::span<const OpeningName> all_names();

/// Whether the position lies on one of the named lines. A move is a book move if the position after it does.
bool is_in_book(const Position& position);

/// Absent for Chess960, and if no position of the game has a name.
std::optional<Opening> opening_of(const History& game);

/// The number of plies up to the game's last position in the book; the move after them left it for good. Some of those
/// plies may be no book moves, if the game came back by a transposition. It is 0 for Chess960.
std::size_t plies_in_book(const History& game);

}  // namespace blindspot::openings
