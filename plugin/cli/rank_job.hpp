#pragma once

#include "core/ranking/taste.hpp"
#include "plugin/cli/position_input.hpp"

namespace blindspot {

struct Collections {
  std::vector<PositionRecord> liked;
  std::vector<PositionRecord> disliked;
};

/// What `rank` and `evaluate rank` share: the two collections, and how to learn from them.
struct RankJob {
  std::vector<std::string> liked;
  std::vector<std::string> disliked;
  std::vector<std::string> labels;
  std::vector<std::string> difficulty_columns{"Difficulty", "EngineDifficulty", "Rating"};
  std::vector<std::size_t> given_sizes;
  std::uint64_t seed = 1;
  std::string output;
  std::vector<std::string> models;
  SettingSources sources;

  std::vector<Flag> flags();
  std::vector<std::string> files() const;
  /// Labelled rows are shuffled by the seed, since those of one game are alike and ARP depends on the order.
  Collections read(Console& console) const;
  std::vector<std::size_t> sample_sizes() const;
  PuzzleModels puzzle_models() const;
};

std::vector<Board> boards_of(std::span<const PositionRecord> records);
std::vector<Traits> traits_of(std::span<const PositionRecord> records, const PuzzleModels& models, int threads);

}  // namespace blindspot
