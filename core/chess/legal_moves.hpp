#pragma once

#include <optional>
#include <vector>

#include "core/chess/bitboard.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

namespace blindspot::inline chess {

std::vector<Move> legal_moves(const Position& position);

/// The legal moves from any of `origins` to any of `targets`. Castling's target is its rook.
std::vector<Move> legal_moves(const Position& position, Bitboard origins, Bitboard targets);

bool has_legal_move(const Position& position);
bool is_legal(const Position& position, Move move);
inline bool is_checkmate(const Position& position) { return position.in_check() && !has_legal_move(position); }

/// A move that mates at once, if there is one. It is far quicker than trying every legal move.
std::optional<Move> mating_move(const Position& position);

}  // namespace blindspot::inline chess
