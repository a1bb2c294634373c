#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/human/policy.hpp"
#include "core/human/strength_inputs.hpp"
#include "core/learn/regressor.hpp"

namespace blindspot::human {

/// What one side's game says of their rating on Lichess.
struct Performance {
  learn::Guess usual;  ///< of all who play at that speed
  double shift = 0;    ///< from that mean, by the moves
  int moves = 0;       ///< that were not forced
};

struct RatingEstimate {
  /// The share of true ratings that lie between `low` and `high`.
  static constexpr double kCoverage = 0.8;

  int rating = 0;
  int low = 0;
  int high = 0;
};

/// A rating from the moves alone.
class StrengthModel {
 public:
  static constexpr std::string_view kKind = "strength";

  struct Example {
    StrengthInputs inputs;
    int rating;
    std::uint64_t game;
    std::string player;  ///< may be empty
  };

  /// Told the mean errors, on games not learnt from, of the model and of the median.
  using Report = std::function<void(double error, double median_error)>;

  /// Throws ModelError if there are too few examples.
  static StrengthModel train(std::span<const Example> examples, std::uint64_t seed, int threads, const Report& report);
  static StrengthModel load(std::string_view file);
  std::string save() const;

  ByColor<Performance> performances(const Policy& policy, const Game& game) const;
  /// From one player's games, of which there is at least one.
  RatingEstimate estimate(std::span<const Performance> games) const;
  /// Where the players' ratings are known: each one's, and how much better or worse than is usual at it they played.
  ByColor<int> played_like(const ByColor<Performance>& game, ByColor<int> ratings) const;

 private:
  /// How games add up.
  struct Pooling {
    double weight = 1;       ///< of a very long game, where the usual rating weighs 1
    double persistence = 0;  ///< the correlation between the errors in two games of one player: their style
    double width = 1;        ///< the factor that makes the interval honest

    double weight_of(const Performance& game) const;
    learn::Guess pool(std::span<const Performance> games) const;
    static Pooling fit(std::span<const Performance> games, std::span<const Example> examples);
  };

  StrengthModel(learn::Regressor usual, learn::Regressor shift, Pooling pooling)
      : usual_(std::move(usual)), shift_(std::move(shift)), pooling_(pooling) {}

  learn::Regressor usual_;
  learn::Regressor shift_;
  Pooling pooling_;
};

}  // namespace blindspot::human
