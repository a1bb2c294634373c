#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/chess/piece.hpp"

namespace blindspot::inline chess {

enum class File : std::uint8_t { A, B, C, D, E, F, G, H };
enum class Rank : std::uint8_t { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth };

constexpr int index(File file) { return static_cast<int>(file); }
constexpr int index(Rank rank) { return static_cast<int>(rank); }
constexpr char letter(File file) { return static_cast<char>('a' + index(file)); }
constexpr char digit(Rank rank) { return static_cast<char>('1' + index(rank)); }

constexpr std::optional<File> file_from_letter(char letter) {
  if (letter < 'a' || letter > 'h') return std::nullopt;
  return static_cast<File>(letter - 'a');
}

constexpr std::optional<Rank> rank_from_digit(char digit) {
  if (digit < '1' || digit > '8') return std::nullopt;
  return static_cast<Rank>(digit - '1');
}

/// A rank counted from `side`'s own end of the board.
constexpr Rank relative(Color side, Rank rank) {
  return side == Color::White ? rank : static_cast<Rank>(7 - index(rank));
}

/// a1 is 0, b1 is 1 and h8 is 63.
class Square {
 public:
  constexpr Square() = default;
  constexpr explicit Square(int number) : number_(static_cast<std::uint8_t>(number)) {}
  constexpr Square(File file, Rank rank) : Square(index(rank) * 8 + index(file)) {}

  static constexpr std::optional<Square> parse(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const auto file = file_from_letter(text[0]);
    const auto rank = rank_from_digit(text[1]);
    if (!file || !rank) return std::nullopt;
    return Square(*file, *rank);
  }

  constexpr int number() const { return number_; }
  constexpr File file() const { return static_cast<File>(number_ & 7); }
  constexpr Rank rank() const { return static_cast<Rank>(number_ >> 3); }
  /// The square as `side` would name it if that side were White.
  constexpr Square seen_by(Color side) const { return side == Color::White ? *this : Square(number_ ^ 56); }
  /// One step in the direction of `side`'s pawns. The square must not be on that side's last rank.
  constexpr Square ahead(Color side) const { return Square(number_ + (side == Color::White ? 8 : -8)); }
  std::string name() const { return {letter(file()), digit(rank())}; }

  friend constexpr auto operator<=>(Square, Square) = default;

 private:
  std::uint8_t number_ = 0;
};

/// The number of king moves between two squares.
constexpr int distance(Square a, Square b) {
  const int files = index(a.file()) - index(b.file());
  const int ranks = index(a.rank()) - index(b.rank());
  return std::max({files, -files, ranks, -ranks});
}

}  // namespace blindspot::inline chess
