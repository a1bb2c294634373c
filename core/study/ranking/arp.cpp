#include "core/study/ranking/arp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/piece.hpp"
#include "core/learn/welch_test.hpp"
#include "core/study/ranking/top_half.hpp"

namespace blindspot::study {
namespace {

int halves_changed(const Board& a, const Board& b) {
  Bitboard different = a.pieces(Color::White) ^ b.pieces(Color::White);
  for (const Role role : kRoles) different |= a.pieces(role) ^ b.pieces(role);
  return different.count() + (a.occupied() ^ b.occupied()).count();
}

/// In whole numbers, so that a chunk without variance has exactly none. A t-test does not mind the unit.
struct Sums {
  std::int64_t count = 0;
  std::int64_t values = 0;
  std::int64_t squares = 0;

  Sums with(std::int64_t value) const { return {count + 1, values + value, squares + value * value}; }
  learn::SampleMoments positions() const {
    const auto n = static_cast<double>(count);
    return {n, static_cast<double>(values) / n, static_cast<double>(count * squares - values * values) / (n * (n - 1))};
  }
};

Sums sums_of(std::span<const Board> boards, std::size_t first, std::size_t count) {
  Sums sums;
  for (std::size_t at = first; at < first + count; ++at)
    sums = sums.with(at == 0 ? 0 : halves_changed(boards[at - 1], boards[at]));
  return sums;
}

}  // namespace

double change_value(const Board& a, const Board& b) { return halves_changed(a, b) * 50.0 / 64; }

std::vector<std::size_t> draw_sample_sizes(std::uint64_t seed) {
  Random random(seed);
  std::vector<std::size_t> sizes{30 + random.below(11)};
  while (sizes.size() < 3) sizes.push_back(sizes.back() + 1 + random.below(10));
  return sizes;
}

Arp::Arp(std::span<const Board> liked, std::span<const Board> disliked, std::span<const std::size_t> sample_sizes) {
  const std::size_t needed = *std::max_element(sample_sizes.begin(), sample_sizes.end());
  if (std::min(liked.size(), disliked.size()) < needed) {
    throw ModelError(
        fmt::format("ARP needs at least {} liked and {} disliked positions for its largest chunk, and has {} and {}; "
                    "give more, or smaller --sample-sizes",
                    needed, needed, liked.size(), disliked.size()));
  }
  for (const std::size_t size : sample_sizes) {
    const learn::WelchVerdict labels(size, 0.05);
    std::vector<learn::SampleMoments> others;
    for (std::size_t first = 0; first + size <= disliked.size(); first += size)
      others.push_back(sums_of(disliked, first, size).positions());
    auto& chunks = cycles_.emplace_back();
    for (std::size_t first = 0; first + size <= liked.size(); first += size) {
      const learn::SampleMoments as_it_is = sums_of(liked, first, size).positions();
      const auto begins = std::partition(others.begin(), others.end(), [&](const learn::SampleMoments& other) {
        return labels.is_significant(as_it_is, other);
      });
      const Sums all_but_last = sums_of(liked, first, size - 1);
      LikedChunk& chunk = chunks.emplace_back(LikedChunk{liked[first + size - 2], {}});
      for (int halves = 0; halves <= kMostHalves; ++halves) {
        const auto is_significant = [&, changed =
                                            all_but_last.with(halves).positions()](const learn::SampleMoments& other) {
          return labels.is_significant(changed, other);
        };
        chunk.turns[halves] = {static_cast<std::uint32_t>(std::count_if(begins, others.end(), is_significant)),
                               static_cast<std::uint32_t>(begins - others.begin() -
                                                          std::count_if(others.begin(), begins, is_significant))};
      }
    }
  }
}

double Arp::score(const Board& candidate) const {
  double sum = 0;
  for (const auto& chunks : cycles_) {
    double positive = 0;
    double negative = 0;
    for (const LikedChunk& chunk : chunks) {
      const Turns turns = chunk.turns[halves_changed(chunk.last_but_one, candidate)];
      positive += turns.significant;
      negative += turns.insignificant;
    }
    sum += positive + negative == 0 ? 50 : 100 * positive / (positive + negative);
  }
  return sum / static_cast<double>(cycles_.size());
}

std::optional<double> cross_validate_arp(const std::array<std::vector<Board>, 2>& collections,
                                         std::span<const std::size_t> sizes) {
  constexpr std::size_t kFolds = 5;
  double sum = 0;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    std::array<std::vector<Board>, 2> seen;
    std::array<std::vector<Board>, 2> unseen;
    for (std::size_t kind = 0; kind < 2; ++kind) {
      const auto& boards = collections[kind];
      for (std::size_t at = 0; at < boards.size(); ++at)
        (at * kFolds / boards.size() == fold ? unseen : seen)[kind].push_back(boards[at]);
      if (unseen[kind].empty() || seen[kind].size() < *std::max_element(sizes.begin(), sizes.end()))
        return std::nullopt;
    }
    const Arp arp(seen[0], seen[1], sizes);
    std::array<std::vector<double>, 2> scores;
    for (std::size_t kind = 0; kind < 2; ++kind) {
      for (const Board& board : unseen[kind]) scores[kind].push_back(arp.score(board));
    }
    sum += top_half_share(scores[0], scores[1]);
  }
  return sum / kFolds;
}

}  // namespace blindspot::study
