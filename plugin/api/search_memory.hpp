#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/only_move.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/position.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::api {

/// The positions that the host has had searched, so that the move just played can be judged when it steps on.
class SearchMemory {
 public:
  void remember(const Position& position, analysis::Iterations iterations);
  /// Both sides of the move are compared at the depth that both have. Absent if the position before is unknown.
  /// Empty `iterations` stand for mate or stalemate. It makes no search.
  std::optional<review::MoveReview> review_last_move(const History& history, analysis::Iterations iterations,
                                                     analysis::OnlyMoveRule rule,
                                                     analysis::MateLimits mate_limits) const;

 private:
  struct Entry {
    Position position;
    std::vector<analysis::Iteration> iterations;
  };

  std::deque<Entry> entries_;  // newest first
};

}  // namespace blindspot::api
