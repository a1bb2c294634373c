#pragma once

#include <map>

#include "core/learn/metrics.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/rating_model.hpp"

// The tables of `evaluate rating` and `evaluate themes`.

namespace blindspot {

class RatingScores {
 public:
  struct Answer {
    std::string name;
    PuzzleRating rating;
  };

  /// Every puzzle has the same answers; ours is the first.
  void add(std::uint64_t game, int truth, std::size_t plies, std::vector<Answer> answers, const EngineCheck* check);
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
  std::vector<Forecast> by_depth_;
  std::map<PuzzleStatus, std::size_t> statuses_;
};

class ThemeScores {
 public:
  void add(std::uint64_t game, const Themes& tagged, const Themes& predicted);
  /// For the given themes or, if none are, for all that occur. Throws Error if there were no puzzles.
  std::string text(const Themes& wanted) const;

 private:
  struct Row {
    std::uint64_t game;
    Themes tagged;
    Themes predicted;
  };

  std::vector<Row> rows_;
};

}  // namespace blindspot
