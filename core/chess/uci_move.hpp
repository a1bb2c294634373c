#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/expected.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

namespace blindspot::inline chess {

/// A legal move such as e2e4 or a7a8q. Castling may be spelt either way: e1g1 or e1h1.
Expected<Move> parse_uci(const Position& position, std::string_view text);

/// Castling is e1g1 in standard chess and e1h1 in Chess960. The null move is 0000.
std::string to_uci(Move move, Variant variant);
/// Separated by spaces.
std::string to_uci(std::span<const Move> moves, Variant variant);

}  // namespace blindspot::inline chess
