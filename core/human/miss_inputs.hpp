#pragma once

#include "core/features/raw_moves.hpp"
#include "core/human/label_row.hpp"
#include "core/human/recent_play.hpp"

namespace blindspot {

/// An only move, and what the engine has said of it, if anything.
struct MissCase {
  Question question;
  std::optional<DeepView> deep;
  std::vector<Iteration> shallow;
};

/// The features of one case, for any rating. The case and the policy must outlive it.
class MissInputs {
 public:
  /// The feature that is the policy's own log-odds of a miss.
  static constexpr std::string_view kPolicyGuess = "policy.miss";

  MissInputs(const Policy& policy, const MissCase& subject, FeatureChoice choice);

  Features at_rating(int rating) const;

 private:
  void add_policy(const Player& player, Features& features) const;
  void add_line(const Player& player, Features& features) const;

  const MissCase& case_;
  FeatureChoice choice_;
  std::vector<Move> line_;
  Scene scene_;
  std::vector<Policy::View> views_;  // before each of the line's first moves
  std::optional<RecentPlay> recent_;
  Move rival_;  // the likeliest other move for a player of middling rating
};

}  // namespace blindspot
