#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/tactics/theme_rules.hpp"
#include "core/training/metrics.hpp"

// The tables of `evaluate rating` and `evaluate themes`.

namespace blindspot::lab {

class RatingScores {
 public:
  struct Answer {
    std::string name;
    puzzles::PuzzleRating rating;
  };

  /// Every puzzle has the same answers; ours is the first.
  void add(std::uint64_t game, int truth, std::size_t plies, std::vector<Answer> answers,
           const puzzles::EngineCheck* check);
  /// Throws Error if there were no puzzles.
  std::string text() const;

 private:
  struct Row {
    std::uint64_t game;
    int truth;
    std::size_t plies;
    std::vector<Answer> answers;
  };

  std::string error_table() const;
  std::string difficulty_table() const;

  std::vector<Row> rows_;
  std::vector<training::Observation> by_depth_;
  std::map<puzzles::PuzzleStatus, std::size_t> statuses_;
};

class ThemeScores {
 public:
  void add(std::uint64_t game, const tactics::Themes& tagged, const tactics::Themes& predicted);
  /// For the given themes or, if none are, for all that occur. Throws Error if there were no puzzles.
  std::string text(const tactics::Themes& wanted) const;

 private:
  struct Row {
    std::uint64_t game;
    tactics::Themes tagged;
    tactics::Themes predicted;
  };

  std::vector<Row> rows_;
};

}  // namespace blindspot::lab
