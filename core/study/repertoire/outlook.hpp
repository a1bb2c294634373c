#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/chess/history.hpp"
#include "core/study/repertoire/opponent.hpp"
#include "core/study/repertoire/repertoire.hpp"

namespace blindspot::study {

/// An opening that will probably be on the board.
struct LikelyLine {
  /// Why it cannot be followed further.
  enum class End : std::uint8_t {
    NoAnswer,   ///< the repertoire has none to their last move
    NewToThem,  ///< our last move is in none of their games
    GamesEnd,
  };

  History history;
  std::optional<double> reach;  ///< absent if their games are too few
  std::size_t games = 0;        ///< of theirs, with that position
  History whole;  ///< with their commonest moves from there on, up to where their games and our lines part
  End end = End::GamesEnd;
};

/// The likeliest first. It may be the start of some others. `own` is pruned; without it, we play what they have faced
/// most.
std::vector<LikelyLine> outlook_against(const Opponent& opponent, const Repertoire* own);

}  // namespace blindspot::study
