#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/study/repertoire/repertoire.hpp"

namespace blindspot::study {

/// Where the player first left a repertoire, or else where the game left it for good.
struct Deviation {
  enum class By : std::uint8_t {
    Player,
    Opponent,
    Nobody,  ///< the line, or the game, came to its end
  };

  std::size_t game = 0;
  Color side = Color::White;  ///< the player's
  std::string opponent;
  std::string date;
  By by = By::Nobody;
  History history;          ///< up to the move
  Move played;              ///< null if the game ended there
  std::vector<Move> meant;  ///< what the repertoire has there
};

/// The repertoire is pruned. An opponent who transposes back has not left it. Absent if it is empty, or if the game
/// does not start as usual.
std::optional<Deviation> deviation_in(std::size_t number, const Game& game, const Repertoire& repertoire);

}  // namespace blindspot::study
