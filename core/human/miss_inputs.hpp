#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/analysis/move_query.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/features/raw_moves.hpp"
#include "core/human/policy.hpp"
#include "core/human/recent_play.hpp"
#include "core/learn/dataset.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::human {

/// An only move, and what the engine has said of it, if anything.
struct MissCase {
  analysis::MoveQuery query;
  std::optional<analysis::DeepView> deep;
  std::vector<analysis::Iteration> shallow;
};

/// The features of one case, for any rating. The case and the policy must outlive it.
class MissInputs {
 public:
  /// The feature that is the policy's own log-odds of a miss.
  static constexpr std::string_view kPolicyGuess = "policy.miss";

  /// Of the line: the best move, the reply, and the follow-up that has to be foreseen.
  static constexpr std::size_t kPliesWithPolicy = 3;

  MissInputs(const Policy& policy, const MissCase& subject, features::FeatureChoice choice);

  learn::Features at_rating(int rating) const;

 private:
  void add_policy(const Player& player, learn::Features& features) const;
  void add_line(const Player& player, learn::Features& features) const;

  const MissCase& case_;
  features::FeatureChoice choice_;
  std::vector<Move> line_;
  tactics::PositionContext context_;
  std::vector<Policy::View> views_;  // before each of the line's first moves
  std::optional<RecentPlay> recent_;
  Move rival_;  // the likeliest other move for a player of middling rating
};

}  // namespace blindspot::human
