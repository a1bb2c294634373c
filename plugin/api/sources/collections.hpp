#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/chess/board.hpp"
#include "core/formats/position_record.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/ranking/traits.hpp"
#include "plugin/api/job.hpp"

namespace blindspot::api {

/// What a ranker learns from.
struct Collections {
  std::vector<formats::PositionRecord> liked;
  std::vector<formats::PositionRecord> disliked;
};

/// Each in the order of its files.
Collections read_collections(const std::vector<std::string>& liked, const std::vector<std::string>& disliked,
                             const Job& job);

/// Missed only moves against found ones, or difficult puzzles against easy ones, by `is_difficult`. They are shuffled,
/// since the rows of one game are alike and ARP depends on the order.
Collections read_labelled_collections(const std::vector<std::string>& files,
                                      std::span<const std::string> difficulty_columns, std::uint64_t seed,
                                      const Job& job);

std::vector<Board> boards_of(std::span<const formats::PositionRecord> records);
std::vector<study::Traits> traits_of(std::span<const formats::PositionRecord> records,
                                     const puzzles::PuzzleModels& models, int threads);

}  // namespace blindspot::api
