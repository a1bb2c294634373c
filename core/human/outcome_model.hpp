#pragma once

#include "core/analysis/score.hpp"
#include "core/human/policy.hpp"
#include "core/learn/predictor.hpp"

namespace blindspot {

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
  Features features(std::optional<Score> score) const;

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

  class Examples {
   public:
    void add(const GameSoFar& game, Score score, std::optional<Color> winner, std::uint64_t cluster);

   private:
    friend class OutcomeModel;
    std::array<Dataset, 2> draws_;  // without and with an engine
    std::array<Dataset, 2> wins_;   // of the side to move, in decisive games
  };

  static OutcomeModel train(const Examples& examples, std::uint64_t seed, const TrainingReport& report, bool by_group);
  static OutcomeModel load(std::string_view file);
  std::string save() const;

  OutcomeChances chances(const GameSoFar& game, std::optional<Score> score) const;

 private:
  OutcomeModel() = default;

  std::vector<Predictor> draws_;  // as in Examples
  std::vector<Predictor> wins_;
};

}  // namespace blindspot
