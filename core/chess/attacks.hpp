#pragma once

#include <array>
#include <cstdint>

#include "core/chess/bitboard.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {

namespace attack_tables {

struct SquareMasks {
  Bitboard knight, king;
  Bitboard file, diagonal, antidiagonal;  // without the square itself
};

extern const std::array<SquareMasks, 64> kMasks;
/// By file and the six inner bits of a rank's occupancy.
extern const std::array<std::array<std::uint8_t, 64>, 8> kAlongRank;

/// Subtraction carries up to the first blocker; the byte swap does the same downwards ("hyperbola quintessence").
inline Bitboard slide(Square from, Bitboard line, Bitboard occupied) {
  const std::uint64_t blockers = (occupied & line).bits();
  const std::uint64_t up = blockers - Bitboard(from).bits();
  const std::uint64_t down = __builtin_bswap64(blockers) - __builtin_bswap64(Bitboard(from).bits());
  return Bitboard(up ^ __builtin_bswap64(down)) & line;
}

}  // namespace attack_tables

constexpr Bitboard pawn_attacks(Color side, Bitboard pawns) { return pawns.ahead(side).beside(); }
inline Bitboard knight_attacks(Square from) { return attack_tables::kMasks[from.number()].knight; }
inline Bitboard king_attacks(Square from) { return attack_tables::kMasks[from.number()].king; }

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  const auto& masks = attack_tables::kMasks[from.number()];
  return attack_tables::slide(from, masks.diagonal, occupied) |
         attack_tables::slide(from, masks.antidiagonal, occupied);
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  const int shift = 8 * index(from.rank());
  const std::uint64_t along_rank = attack_tables::kAlongRank[index(from.file())][(occupied.bits() >> (shift + 1)) & 63];
  return attack_tables::slide(from, attack_tables::kMasks[from.number()].file, occupied) |
         Bitboard(along_rank << shift);
}

inline Bitboard attacks(Piece piece, Square from, Bitboard occupied) {
  switch (piece.role) {
    case Role::Pawn: return pawn_attacks(piece.color, from);
    case Role::Knight: return knight_attacks(from);
    case Role::Bishop: return bishop_attacks(from, occupied);
    case Role::Rook: return rook_attacks(from, occupied);
    case Role::Queen: return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    case Role::King: return king_attacks(from);
  }
  return {};
}

/// The squares strictly between two squares on one line; empty if they share none.
inline Bitboard between(Square a, Square b) {
  if (a.file() == b.file() || a.rank() == b.rank()) {
    return a == b ? Bitboard() : rook_attacks(a, b) & rook_attacks(b, a);
  }
  const Bitboard from_a = bishop_attacks(a, b);
  return from_a.contains(b) ? from_a & bishop_attacks(b, a) : Bitboard();
}

}  // namespace blindspot::inline chess
