#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/square.hpp"
#include "core/learn/welch_test.hpp"

// Iqbal's steps one by one, with no short cut: the reference for tests and the benchmark.

namespace blindspot {

inline double plain_change_value(const Board& a, const Board& b) {
  double sum = 0;
  for (const Square square : ~Bitboard())
    sum += a.at(square) == b.at(square) ? 0 : a.at(square) && b.at(square) ? 50 : 100;
  return sum / 64;
}

inline std::vector<double> plain_change_values(std::span<const Board> boards) {
  std::vector<double> values{0};
  for (std::size_t at = 1; at < boards.size(); ++at) values.push_back(plain_change_value(boards[at - 1], boards[at]));
  return values;
}

inline double plain_arp(std::span<const Board> liked, std::span<const Board> disliked,
                        std::span<const std::size_t> sizes, const Board& candidate) {
  const auto liked_values = plain_change_values(liked);
  const auto disliked_values = plain_change_values(disliked);
  double sum = 0;
  for (const std::size_t size : sizes) {
    double positive = 0;
    double negative = 0;
    for (std::size_t first = 0; first + size <= liked.size(); first += size) {
      for (std::size_t other = 0; other + size <= disliked.size(); other += size) {
        const auto own = std::span(liked_values).subspan(first, size);
        std::vector<double> chunk(own.begin(), own.end());
        const auto differs = [&] {
          return learn::welch_test(learn::SampleMoments::of(chunk),
                                   learn::SampleMoments::of(std::span(disliked_values).subspan(other, size)))
                     .p < 0.05;
        };
        const bool before = differs();
        chunk.back() = plain_change_value(liked[first + size - 2], candidate);
        const bool after = differs();
        positive += !before && after ? 1 : 0;
        negative += before && !after ? 1 : 0;
      }
    }
    sum += positive + negative == 0 ? 50 : 100 * positive / (positive + negative);
  }
  return sum / static_cast<double>(sizes.size());
}

}  // namespace blindspot
