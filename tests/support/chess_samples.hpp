#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

namespace blindspot {

/// Goren's worked example: Black's only move is Qg6, and Bxd3 misses it.
inline constexpr std::string_view kWorkedExample = "d2d4 d7d5 e2e3 c8f5 f2f3 e7e6 c2c3 b8c6 b2b3 d8f6 f1d3";
inline constexpr std::string_view kWorkedExamplePgn =
    "1. d4 d5 2. e3 Bf5 3. f3 e6 4. c3 Nc6 5. b3 Qf6 6. Bd3 Bxd3 7. Qxd3 *\n";

/// Throws if the text is not legal.
History game_of(std::string_view fen, std::string_view uci_moves = "");

/// Random legal moves, with a liking for castling, from the usual start or a shuffled one.
History random_game(Random& random, Variant variant, std::size_t most_plies);

}  // namespace blindspot
