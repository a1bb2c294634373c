#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/features/player.hpp"
#include "core/features/scene.hpp"
#include "core/learn/choice_network.hpp"

namespace blindspot {

/// How a person would choose among the legal moves of one position.
struct MoveOdds {
  std::vector<float> played;    ///< the probability of each move
  std::vector<float> mistaken;  ///< the probability that it loses 10 Win% points, given that it is played

  /// The places of the moves, likeliest first.
  std::vector<std::size_t> ranking() const;
  /// In nats: high where people are spread over many moves.
  double entropy() const;
  /// The chance that the move played is a mistake.
  double mistake_chance() const;
};

/// The human move policy: needs no engine.
class Policy {
 public:
  /// One position, worked out as far as it is the same for every player. Valid while the policy lives.
  class View {
   public:
    const Scene& scene() const { return scene_; }
    const std::vector<Move>& moves() const { return moves_; }
    /// The place of a move in `moves`; their number if it is not legal.
    std::size_t place_of(Move move) const;
    MoveOdds odds(const Player& player) const;
    /// The log of how much likelier a strong player is to play the move than a weak one.
    double sign_of_strength(Move move) const;

   private:
    friend class Policy;
    View(const ChoiceNetwork& network, const History& history);

    const ChoiceNetwork* network_;
    Scene scene_;
    std::vector<Move> moves_;
    Matrix last_layer_;
  };

  static constexpr std::string_view kKind = "policy";

  explicit Policy(ChoiceNetwork network) : network_(std::move(network)) {}
  static Policy load(std::string_view file);
  std::string save() const;

  View view(const History& history) const { return {network_, history}; }

 private:
  ChoiceNetwork network_;
};

}  // namespace blindspot
