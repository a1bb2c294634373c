#pragma once

#include "core/analysis/game_analysis.hpp"
#include "core/features/player.hpp"
#include "core/formats/csv.hpp"

// The CSV of positions that `label` writes, and that `predict`, `train` and `evaluate` read.
namespace blindspot {

std::string label_header();
/// For the only move in position `ply`, counted from 0, of game `index`. `rating` is on Lichess's scale.
std::string label_line(std::size_t index, const Game& game, const GameAnalysis& analysis, std::size_t ply, int rating);

/// All that a prediction may know.
struct Question {
  History history;
  Player player;
  Move best;
};

inline constexpr std::array<std::string_view, 3> kQuestionColumns{"moves", "rating", "best"};

/// From the question's columns, and `fen`, `time_control` and `clock` where they are present.
Expected<Question> parse_question(const CsvReader::Row& row, std::string_view move_column = "best");

/// The engine's view of the best move in a label.
struct DeepView {
  std::vector<Move> line;  ///< starts with the best move
  Score score;
  Score second_score;
};

/// From `line`, `score` and `second_score`.
Expected<DeepView> parse_deep_view(const CsvReader::Row& row, const Question& question);
/// A cell of the column `missed`.
Expected<bool> parse_missed(std::string_view text);

}  // namespace blindspot
