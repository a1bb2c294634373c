#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/chess/history.hpp"
#include "core/study/clustering/opening_tree.hpp"
#include "core/study/clustering/points.hpp"

namespace blindspot::study {

enum class GameDistance : std::uint8_t {
  Opening,  ///< ours: where the pieces go, with a move weighing less the later it comes and the fewer games share it
  Hamming,  ///< Wijayanto's: the mean number of differing squares, over all pairs of the two games' boards
  Counts,   ///< between the shares of the plies that each piece spends on each square
  Moves,    ///< between the counts of each move in SAN
};
/// In the order of the distances.
inline constexpr std::array<std::string_view, 4> kGameDistanceNames{"opening", "hamming", "counts", "moves"};

/// Some games under one distance.
class GameSpace {
 public:
  GameSpace(std::span<const History> games, const OpeningTree& tree, GameDistance kind, std::uint64_t seed);

  /// A game's Hamming distance to itself is not zero.
  double distance(std::size_t a, std::size_t b) const;
  /// For k-means. Under the Hamming distance a game's point is its row of distances: to all games as in the paper, or
  /// to 200 of them if there are more.
  std::span<const Point> points() const { return kind_ == GameDistance::Hamming ? rows_ : points_; }

 private:
  GameDistance kind_;
  std::vector<Point> points_;
  std::vector<Point> rows_;
};

}  // namespace blindspot::study
