#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/tactic.hpp"

namespace blindspot::explain {

/// Something lasting that a side gives up in one line and keeps in another.
struct Concession {
  enum class Kind : std::uint8_t {
    PawnEnding,  ///< the last pieces are traded
    PassedPawn,  ///< `man` is the opponent's
    Castling,
    KingCover,
    DoubledPawns,  ///< on the file of `man`
    IsolatedPawn,  ///< `man`
    ShutIn,        ///< `man`
    BishopPair,
    SeventhRank,  ///< `man` is the opponent's rook
    OpenFile,     ///< likewise
    Development,
  };

  Kind kind;
  Man man;
  std::size_t plies = 0;  ///< of the line, until it is on the board
};

/// The weightiest that `side` makes early in `line` and not in `other`. Both start from one position.
std::optional<Concession> concession_of(Color side, const PlayedLine& line, const PlayedLine& other);

}  // namespace blindspot::explain
