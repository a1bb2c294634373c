#pragma once

#include <bit>
#include <cstdint>

#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {

/// A set of squares.
class Bitboard {
 public:
  constexpr Bitboard() = default;
  constexpr explicit Bitboard(std::uint64_t bits) : bits_(bits) {}
  constexpr Bitboard(Square square) : bits_(std::uint64_t{1} << square.number()) {}
  constexpr explicit Bitboard(File file) : bits_(0x0101010101010101ULL << index(file)) {}
  constexpr explicit Bitboard(Rank rank) : bits_(0xFFULL << (8 * index(rank))) {}

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr explicit operator bool() const { return bits_ != 0; }
  constexpr bool contains(Square square) const { return ((bits_ >> square.number()) & 1U) != 0; }
  /// Spelt out, because baseline x86-64 has no such instruction and std::popcount becomes a library call.
  constexpr int count() const {
    const std::uint64_t pairs = bits_ - ((bits_ >> 1) & 0x5555555555555555ULL);
    const std::uint64_t fours = (pairs & 0x3333333333333333ULL) + ((pairs >> 2) & 0x3333333333333333ULL);
    return static_cast<int>((((fours + (fours >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
  }
  constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  /// The lowest and the highest square of a set that is not empty.
  constexpr Square first() const { return Square(std::countr_zero(bits_)); }
  constexpr Square last() const { return Square(63 - std::countl_zero(bits_)); }

  constexpr Bitboard ahead(Color side) const { return Bitboard(side == Color::White ? bits_ << 8 : bits_ >> 8); }
  /// The squares directly to the left and right.
  constexpr Bitboard beside() const {
    return Bitboard(((bits_ & ~Bitboard(File::A).bits_) >> 1) | ((bits_ & ~Bitboard(File::H).bits_) << 1));
  }

  constexpr Bitboard operator~() const { return Bitboard(~bits_); }
  friend constexpr Bitboard operator&(Bitboard a, Bitboard b) { return Bitboard(a.bits_ & b.bits_); }
  friend constexpr Bitboard operator|(Bitboard a, Bitboard b) { return Bitboard(a.bits_ | b.bits_); }
  friend constexpr Bitboard operator^(Bitboard a, Bitboard b) { return Bitboard(a.bits_ ^ b.bits_); }
  friend constexpr Bitboard operator-(Bitboard a, Bitboard b) { return Bitboard(a.bits_ & ~b.bits_); }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  constexpr Bitboard& operator-=(Bitboard other) { return *this = *this - other; }
  friend constexpr bool operator==(Bitboard, Bitboard) = default;

  struct Iterator {
    std::uint64_t remaining;
    constexpr Square operator*() const { return Square(std::countr_zero(remaining)); }
    constexpr void operator++() { remaining &= remaining - 1; }
    friend constexpr bool operator==(Iterator, Iterator) = default;
  };
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {0}; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace blindspot::inline chess
