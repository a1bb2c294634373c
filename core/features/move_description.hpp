#pragma once

#include "core/chess/move.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::features {

/// The first two rows of a move, its piece on its new and on its old square, lie below this.
inline constexpr int kPieceSquareRows = 2 * 6 * 64;

/// Appends what a player would notice about a move. Returns the size of the table that the rows belong to.
int describe_move(const tactics::PositionContext& context, Move move, learn::SparseRows& rows);

}  // namespace blindspot::features
