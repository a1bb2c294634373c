#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/miss_curve.hpp"
#include "core/human/policy.hpp"
#include "core/human/recent_play.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/predictor.hpp"

namespace blindspot::human {

/// A mate in one, or else a queen that can be had for at most a minor piece.
struct PlainTactic {
  static std::optional<PlainTactic> in(const History& history);

  bool is_played_by(Move move) const;

  bool is_mate = false;
  std::vector<Move> moves;  ///< any of which will do
};

/// The features of one plain tactic, for any player. The policy must outlive it.
class PlainInputs {
 public:
  PlainInputs(const Policy& policy, const History& history, PlainTactic tactic);

  learn::Features for_player(const Player& player) const;

 private:
  double miss_log_odds(const Policy::View& view, const Player& player) const;

  PlainTactic tactic_;
  Policy::View view_;
  Policy::View glance_;
  RecentPlay recent_;
};

/// The chance that a person overlooks a plain tactic. The policy doubts one that stands in an odd place, as the fool's
/// mate does, and strong players do not. The model is a logistic regression, which stays sensible where examples are
/// few.
class PlainModel {
 public:
  static constexpr std::string_view kKind = "plain";

  explicit PlainModel(learn::Predictor predictor) : predictor_(std::move(predictor)) {}
  static PlainModel load(std::string_view file);
  std::string save() const;

  /// Of playing none of the tactic's moves.
  MissCurve curve(const PlainInputs& inputs, const Player& player) const;

 private:
  learn::Predictor predictor_;
};

}  // namespace blindspot::human
