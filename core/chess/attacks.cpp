#include "core/chess/attacks.hpp"

namespace blindspot::inline chess::attack_tables {
namespace {

constexpr SquareMasks masks_of(Square from) {
  SquareMasks masks;
  for (const Square to : ~Bitboard(from)) {
    const int files = index(to.file()) - index(from.file());
    const int ranks = index(to.rank()) - index(from.rank());
    const int length_squared = files * files + ranks * ranks;
    if (length_squared == 5) masks.knight |= to;
    if (length_squared <= 2) masks.king |= to;
    if (files == 0) masks.file |= to;
    if (files == ranks) masks.diagonal |= to;
    if (files == -ranks) masks.antidiagonal |= to;
  }
  return masks;
}

constexpr std::uint8_t along_rank(int from, int occupied) {
  int reached = 0;
  for (const int step : {-1, 1}) {
    for (int file = from + step; file >= 0 && file < 8; file += step) {
      reached |= 1 << file;
      if ((occupied & (1 << file)) != 0) break;
    }
  }
  return static_cast<std::uint8_t>(reached);
}

}  // namespace

constinit const std::array<SquareMasks, 64> kMasks = [] {
  std::array<SquareMasks, 64> table{};
  for (int number = 0; number < 64; ++number) table[number] = masks_of(Square(number));
  return table;
}();

constinit const std::array<std::array<std::uint8_t, 64>, 8> kAlongRank = [] {
  std::array<std::array<std::uint8_t, 64>, 8> table{};
  for (int file = 0; file < 8; ++file) {
    for (int inner = 0; inner < 64; ++inner) table[file][inner] = along_rank(file, inner << 1);
  }
  return table;
}();

}  // namespace blindspot::inline chess::attack_tables
