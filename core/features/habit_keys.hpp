#pragma once

#include <cstdint>
#include <vector>

#include "core/chess/move.hpp"
#include "core/tactics/position_context.hpp"

// What a person may like or dislike about a move. Stored models hold these keys, so they must not change.
namespace blindspot::features {

enum class HabitKind : std::uint8_t {
  Trait,       ///< one fact of the move's description, such as a trade of queens
  Move,        ///< this piece to this square, at all or at this stage of the game
  Sequence,    ///< the move after a certain other one
  SetUp,       ///< the move with their own pawns, or all their own men, placed so
  Repertoire,  ///< the move in this very position
};

/// A hash, with the kind in its lowest bits.
using HabitKey = std::uint64_t;

constexpr HabitKind kind_of(HabitKey key) { return static_cast<HabitKind>(key & 7); }

/// The last is that of the repertoire.
std::vector<HabitKey> habit_keys(const tactics::PositionContext& context, Move move);

}  // namespace blindspot::features
