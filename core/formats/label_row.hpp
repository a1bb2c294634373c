#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/move_query.hpp"
#include "core/base/expected.hpp"
#include "core/chess/game.hpp"
#include "core/formats/csv.hpp"

// The CSV of positions that `label` writes, and that `predict`, `train` and `evaluate` read.
namespace blindspot::formats {

std::string label_header();
/// For the only move in position `ply`, counted from 0, of game `index`. `rating` is on Lichess's scale.
std::string label_line(std::size_t index, const Game& game, const analysis::GameAnalysis& analysis, std::size_t ply,
                       int rating);

inline constexpr std::array<std::string_view, 3> kQueryColumns{"moves", "rating", "best"};

/// From the question's columns, and `fen`, `time_control`, `clock`, `site` and `date` where they are present.
Expected<analysis::MoveQuery> parse_query(const CsvReader::Row& row, std::string_view move_column = "best");

/// From `line`, `score` and `second_score`.
Expected<analysis::DeepView> parse_deep_view(const CsvReader::Row& row, const analysis::MoveQuery& query);
/// A cell of the column `missed`.
Expected<bool> parse_missed(std::string_view text);

}  // namespace blindspot::formats
