#include "core/learn/welch_test.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <cstddef>
#include <numeric>

namespace blindspot::learn {
namespace {

double critical_square(double degrees_of_freedom, double level) {
  return std::pow(boost::math::quantile(boost::math::students_t(degrees_of_freedom), level / 2), 2);
}

}  // namespace

SampleMoments SampleMoments::of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {count, mean, squares / (count - 1)};
}

WelchResult welch_test(const SampleMoments& a, const SampleMoments& b) {
  const double noise_a = a.variance / a.count;
  const double noise_b = b.variance / b.count;
  const double noise = noise_a + noise_b;
  if (noise == 0) return a.mean == b.mean ? WelchResult() : WelchResult{std::copysign(HUGE_VAL, a.mean - b.mean), 0};
  const double t = (a.mean - b.mean) / std::sqrt(noise);
  const double degrees_of_freedom =
      noise * noise / (noise_a * noise_a / (a.count - 1) + noise_b * noise_b / (b.count - 1));
  return {t, 2 * boost::math::cdf(boost::math::students_t(degrees_of_freedom), -std::abs(t))};
}

WelchVerdict::WelchVerdict(std::size_t sample_size, double level)
    : level_(level),
      surely_(1.000001 * critical_square(static_cast<double>(sample_size - 1), level)),
      possibly_(0.999999 * critical_square(static_cast<double>(2 * sample_size - 2), level)) {}

}  // namespace blindspot::learn
