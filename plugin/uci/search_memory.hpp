#pragma once

#include <deque>

#include "core/analysis/game_analysis.hpp"

namespace blindspot {

/// The positions that the host has had searched, so that the move just played can be judged when it steps on.
class SearchMemory {
 public:
  struct LastMove {
    std::string san;
    bool was_best = false;
    std::optional<Judgement> judgement;
    std::string reason;  ///< for a mistake, such as "misses a fork"; may be empty
  };

  void remember(const Position& position, Trace trace);
  /// Both sides of the move are compared at the depth that both have. Absent if the position before is unknown.
  /// An empty trace stands for mate or stalemate.
  std::optional<LastMove> judge_last_move(const History& history, Trace trace) const;

 private:
  struct Entry {
    Position position;
    std::vector<Iteration> trace;
  };

  std::deque<Entry> entries_;  // newest first
};

}  // namespace blindspot
