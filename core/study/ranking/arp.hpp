#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/chess/board.hpp"

// Iqbal's average rank percentage: how a new board moves the t-tests between a liked and a disliked collection.

namespace blindspot::study {

/// From 0 to 100: each square counts 100 if it turns empty or occupied and 50 if its piece changes, over 64.
double change_value(const Board& a, const Board& b);

/// The paper's three chunk sizes: 30 to 40, and then twice 1 to 10 more.
std::vector<std::size_t> draw_sample_sizes(std::uint64_t seed);

class Arp {
 public:
  /// Both collections are in their own order. Throws ModelError if either has fewer boards than the largest size.
  Arp(std::span<const Board> liked, std::span<const Board> disliked, std::span<const std::size_t> sample_sizes);

  /// From 0 to 100; 50 where the board changes no test.
  double score(const Board& candidate) const;

 private:
  /// A change value is a whole number of half squares, so all the tests can be done before any candidate is seen.
  static constexpr int kMostHalves = 128;

  struct Turns {
    std::uint32_t significant = 0;
    std::uint32_t insignificant = 0;
  };
  struct LikedChunk {
    Board last_but_one;
    /// The tests that turn, by the half squares from that board to the candidate.
    std::array<Turns, kMostHalves + 1> turns;
  };

  std::vector<std::vector<LikedChunk>> cycles_;
};

/// The share of the liked in the top half, when each fifth of both collections is scored by the rest, which keep their
/// order. Absent if the rest is too small.
std::optional<double> cross_validate_arp(const std::array<std::vector<Board>, 2>& collections,
                                         std::span<const std::size_t> sizes);

}  // namespace blindspot::study
