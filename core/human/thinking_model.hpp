#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/analysis/search.hpp"
#include "core/base/random.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/history.hpp"
#include "core/chess/player.hpp"
#include "core/chess/time_control.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/regressor.hpp"

namespace blindspot::human {

/// What the clocks show when it becomes a player's turn, in seconds.
struct ClockFace {
  /// Absent if the mover's clock is unknown, and in correspondence.
  static std::optional<ClockFace> at(const GameClocks& clocks, std::size_t ply, Color mover);

  TimeControl control;
  double left = 0;
  std::optional<double> their_left;
  std::optional<double> their_think;  ///< on the move just played
};

/// A position as the player to move meets it. It holds nothing of the move that they then played.
struct ThinkingInputs {
  ThinkingInputs(const Policy& policy, const History& history, const Player& player, const ClockFace& clock,
                 analysis::Iterations iterations);

  /// A think as the model learns it: the log of its ratio to an even share of the time. And back.
  double label_of(double seconds) const;
  double seconds_of(double label) const;

  learn::Features features;
  double even_share = 0;  ///< seconds
};

/// How long people think in a position.
class ThinkingModel {
 public:
  static constexpr std::string_view kKind = "thinking";

  /// The labels are those of `ThinkingInputs`. Throws ModelError if there are too few.
  static ThinkingModel train(const learn::Dataset& examples, std::uint64_t seed, int threads);
  static ThinkingModel load(std::string_view file);
  std::string save() const;

  /// About half of the player's peers take longer.
  double usual_seconds(const ThinkingInputs& inputs) const {
    return inputs.seconds_of(regressor_.guess(inputs.features).mean);
  }

  /// One player's think, which lies around the usual as those of people do.
  double drawn_seconds(const ThinkingInputs& inputs, Random& random) const {
    const learn::Guess guess = regressor_.guess(inputs.features);
    return inputs.seconds_of(guess.mean + random.spread(guess.deviation));
  }

 private:
  explicit ThinkingModel(learn::Regressor regressor) : regressor_(std::move(regressor)) {}

  learn::Regressor regressor_;
};

}  // namespace blindspot::human
