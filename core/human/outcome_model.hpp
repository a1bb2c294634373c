#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/predictor.hpp"

namespace blindspot::human {

struct OutcomeChances {
  double white = 0;
  double draw = 0;
  double black = 0;
};

/// Follows a game move by move, and knows nothing of the moves still to come.
class GameSoFar {
 public:
  /// Ratings are on Lichess's scale. The policy must outlive this.
  GameSoFar(const Policy& policy, History start, ByColor<int> ratings);

  void play(Move move);
  const History& history() const { return history_; }
  /// Where the rules have ended the game.
  std::optional<OutcomeChances> decided() const;
  /// From the view of the side to move, whose score is given if an engine ran.
  learn::Features features(std::optional<analysis::Score> score) const;

 private:
  /// What a side's moves have shown of its strength.
  struct Form {
    double strength = 0;  ///< log-likelihood of its moves at a high rating, less that at a low one
    double risk = 0;      ///< the expected number of mistakes among them
    double last_risk = 0;
  };

  const Policy& policy_;
  History history_;
  Policy::View view_;
  ByColor<int> ratings_;
  ByColor<Form> form_;
  double past_white_lead_ = 0;  // material, as a fading mean
};

/// Win, draw and loss chances between two people.
class OutcomeModel {
 public:
  static constexpr std::string_view kKind = "outcome";

  struct Examples {
    void add(const GameSoFar& game, analysis::Score score, std::optional<Color> winner, std::uint64_t cluster);

    std::array<learn::Dataset, 2> draws;  ///< without and with an engine
    std::array<learn::Dataset, 2> wins;   ///< of the side to move, in decisive games
  };

  /// Two predictors of each kind, as in the examples.
  OutcomeModel(std::vector<learn::Predictor> draws, std::vector<learn::Predictor> wins)
      : draws_(std::move(draws)), wins_(std::move(wins)) {}
  static OutcomeModel load(std::string_view file);
  std::string save() const;

  OutcomeChances chances(const GameSoFar& game, std::optional<analysis::Score> score) const;

 private:
  OutcomeModel() = default;

  std::vector<learn::Predictor> draws_;
  std::vector<learn::Predictor> wins_;
};

}  // namespace blindspot::human
