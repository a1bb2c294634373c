#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/position.hpp"

namespace blindspot::api {

/// The positions that the host has had searched, so that the move just played can be judged when it steps on.
class SearchMemory {
 public:
  struct LastMove {
    std::string san;
    bool was_best = false;
    std::optional<analysis::Judgement> judgement;
    std::string reason;  ///< for a mistake, such as "misses a fork"; may be empty
  };

  void remember(const Position& position, analysis::Iterations iterations);
  /// Both sides of the move are compared at the depth that both have. Absent if the position before is unknown.
  /// An empty search stands for mate or stalemate.
  std::optional<LastMove> judge_last_move(const History& history, analysis::Iterations iterations) const;

 private:
  struct Entry {
    Position position;
    std::vector<analysis::Iteration> iterations;
  };

  std::deque<Entry> entries_;  // newest first
};

}  // namespace blindspot::api
