#include "core/study/profile/blind_spots.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include "core/learn/probability.hpp"

namespace blindspot::study {
namespace {

/// Where a function that never falls crosses zero, or else the nearer end.
template <class Function>
double root_between(double low, double high, const Function& function) {
  for (int step = 0; step < 30; ++step) (function((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
  return (low + high) / 2;
}

/// Some attempts whose log-odds of a miss may all be off by the same amount.
class Shifted {
 public:
  Shifted(std::span<const OnlyMoveAttempt> all, std::span<const double> chances, std::span<const std::size_t> members) {
    for (const std::size_t at : members) {
      odds_.push_back(std::exp(learn::logit(chances[at])));
      misses_ += all[at].missed ? 1 : 0;
    }
  }

  double expected(double shift) const {
    const double factor = std::exp(shift);
    double sum = 0;
    for (const double odds : odds_) sum += odds * factor / (1 + odds * factor);
    return sum;
  }
  /// Up to a constant.
  double log_likelihood(double shift) const {
    const double factor = std::exp(shift);
    double sum = misses_ * shift;
    for (const double odds : odds_) sum -= std::log1p(odds * factor);
    return sum;
  }
  double best_shift() const {
    return root_between(-kFurthest, kFurthest, [&](double shift) { return expected(shift) - misses_; });
  }
  /// The expected misses at the ends of the likelihood's 95% interval.
  std::pair<double, double> interval() const {
    const double best = best_shift();
    const double floor = log_likelihood(best) - 1.92;
    return {expected(root_between(-kFurthest, best, [&](double shift) { return log_likelihood(shift) - floor; })),
            expected(root_between(best, kFurthest, [&](double shift) { return floor - log_likelihood(shift); }))};
  }

 private:
  static constexpr double kFurthest = 15;

  std::vector<double> odds_;
  double misses_ = 0;
};

/// The signed root of the likelihood ratio for a shift of its own, which stays near normal for small counts.
double contrast(const Shifted& inside, const Shifted& outside) {
  const double own = inside.best_shift();
  const double rest = outside.best_shift();
  const double gain =
      inside.log_likelihood(own) - inside.log_likelihood(0) + outside.log_likelihood(rest) - outside.log_likelihood(0);
  return std::copysign(std::sqrt(2 * std::max(gain, 0.0)), own);
}

/// Holm's correction for many comparisons, in one direction.
void judge(std::vector<Finding*> tested, double sign, Finding::Status status) {
  constexpr double kLevel = 0.05;
  // With thousands of positions the model's own small errors would become significant.
  constexpr double kLeastRatio = 1.2;
  std::sort(tested.begin(), tested.end(),
            [&](const Finding* a, const Finding* b) { return sign * a->z > sign * b->z; });
  for (std::size_t rank = 0; rank < tested.size(); ++rank) {
    const double p = std::erfc(sign * tested[rank]->z / std::sqrt(2.0)) / 2;
    if (p > kLevel / static_cast<double>(tested.size() - rank)) return;
    if (std::pow(tested[rank]->tally.ratio(), sign) >= kLeastRatio) tested[rank]->status = status;
  }
}

}  // namespace

MissTally::MissTally(std::span<const OnlyMoveAttempt> all, std::span<const double> chances,
                     std::vector<std::size_t> members)
    : attempts(std::move(members)) {
  for (const std::size_t at : attempts) missed += all[at].missed ? 1 : 0;
  const Shifted shifted(all, chances, attempts);
  expected = std::max(shifted.expected(0), 1e-9);
  const auto [fewest, most] = shifted.interval();
  low = fewest / expected;
  high = most / expected;
}

BlindSpots::BlindSpots(std::span<const OnlyMoveAttempt> attempts) {
  const auto chances_at = [&](int shift) {
    std::vector<double> chances;
    for (const OnlyMoveAttempt& attempt : attempts) chances.push_back(attempt.curve.at(attempt.rating + shift));
    return chances;
  };
  std::vector<std::size_t> everything(attempts.size());
  std::iota(everything.begin(), everything.end(), 0);
  const auto misses = static_cast<double>(
      std::count_if(attempts.begin(), attempts.end(), [](const OnlyMoveAttempt& e) { return e.missed; }));
  at_rating = chances_at(0);
  // A rating weighs more in some positions than in others, so move along the curves first, and shift by what is left.
  level_shift = static_cast<int>(root_between(-1500, 1500, [&](double shift) {
    const auto chances = chances_at(static_cast<int>(shift));
    return misses - std::accumulate(chances.begin(), chances.end(), 0.0);
  }));
  at_level = chances_at(level_shift);
  const double rest = std::clamp(Shifted(attempts, at_level, everything).best_shift(), -3.0, 3.0);
  for (double& chance : at_level) chance = learn::sigmoid(learn::logit(chance) + rest);

  std::map<PositionKind, std::vector<std::size_t>> by_kind;
  for (const std::size_t at : everything) {
    for (const PositionKind& kind : attempts[at].kinds) by_kind[kind].push_back(at);
  }
  for (auto& [kind, members] : by_kind) {
    std::vector<std::size_t> others;
    std::set_difference(everything.begin(), everything.end(), members.begin(), members.end(),
                        std::back_inserter(others));
    const double z = contrast({attempts, at_level, members}, {attempts, at_level, others});
    findings.push_back({kind, {attempts, at_level, std::move(members)}, z});
  }
  std::vector<Finding*> tested;
  for (Finding& finding : findings) {
    constexpr std::size_t kFewestTested = 10;
    const std::size_t size = finding.tally.attempts.size();
    if (std::min(size, attempts.size() - size) >= kFewestTested) tested.push_back(&finding);
  }
  judge(tested, 1, Finding::Status::BlindSpot);
  judge(tested, -1, Finding::Status::Strength);
}

}  // namespace blindspot::study
