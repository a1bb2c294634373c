#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace blindspot::human {

/// The chance of missing one move, by Lichess rating. It never rises with the rating, whatever model it came from.
class MissCurve {
 public:
  static constexpr int kLowestRating = 600;
  static constexpr int kHighestRating = 2800;

  explicit MissCurve(const std::function<double(int rating)>& miss_chance);

  /// From what `log_odds` gave.
  static MissCurve of_log_odds(std::vector<double> log_odds);

  const std::vector<double>& log_odds() const { return log_odds_; }
  /// Level beyond the ends.
  double at(int rating) const;
  /// The rating from which most players find the move; absent if that is beyond what the training games can tell.
  std::optional<int> found_by_most_from() const;

 private:
  static constexpr int kStep = 200;

  MissCurve() = default;

  std::vector<double> log_odds_;
};

}  // namespace blindspot::human
