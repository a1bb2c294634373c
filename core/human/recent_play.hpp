#pragma once

#include <optional>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"

namespace blindspot::human {

/// What the last moves say of a player's state of mind, which the position alone does not: how well they have been
/// playing, whether the opponent surprised them, and whether they have passed over the very same move before.
class RecentPlay {
 public:
  RecentPlay(const Policy& policy, const History& history, Move best);

  /// The group "recent". It is the same for every rating.
  void add_to(learn::Features& features) const;

 private:
  struct Judged {
    std::optional<float> chance;
    std::optional<float> risk;
  };

  Judged their_last_;
  Judged our_last_;
  Judged best_a_turn_ago_;
  std::optional<int> exchange_a_turn_ago_;
  int turns_available_ = 0;
  double strength_ = 0;
  double mean_risk_ = 0;
};

}  // namespace blindspot::human
