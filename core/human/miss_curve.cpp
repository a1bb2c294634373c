#include "core/human/miss_curve.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/human/rating_scale.hpp"
#include "core/learn/predictor.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::human {

MissCurve::MissCurve(const std::function<double(int)>& miss_chance) {
  for (int rating = kLowestRating; rating <= kHighestRating; rating += kStep)
    log_odds_.push_back(learn::logit(miss_chance(rating)));
  log_odds_ = learn::never_rising(log_odds_);
}

MissCurve MissCurve::of_log_odds(std::vector<double> log_odds) {
  MissCurve curve;
  curve.log_odds_ = std::move(log_odds);
  return curve;
}

double MissCurve::at(int rating) const {
  const int above_lowest = std::clamp(rating, kLowestRating, kHighestRating) - kLowestRating;
  const std::size_t below = std::min<std::size_t>(above_lowest / kStep, log_odds_.size() - 2);
  return learn::sigmoid(std::lerp(log_odds_[below], log_odds_[below + 1],
                                  static_cast<double>(above_lowest) / kStep - static_cast<double>(below)));
}

std::optional<int> MissCurve::found_by_most_from() const {
  for (int rating = kLowestRating; rating <= kHighestWellKnown; rating += 10) {
    if (at(rating) < 0.5) return rating;
  }
  return std::nullopt;
}

}  // namespace blindspot::human
