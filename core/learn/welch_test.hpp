#pragma once

#include <cstddef>
#include <span>

// Welch's two-tailed t-test, for two samples whose variances may differ.

namespace blindspot::learn {

struct SampleMoments {
  double count = 0;
  double mean = 0;
  double variance = 0;  ///< with count - 1 below the line

  /// Of at least two values.
  static SampleMoments of(std::span<const double> values);
};

struct WelchResult {
  double t = 0;
  double p = 1;
};

/// Where neither sample varies, any difference of the means is certain, and none is no evidence.
WelchResult welch_test(const SampleMoments& a, const SampleMoments& b);

/// The same verdict as `welch_test(a, b).p < level` for samples of one size, mostly without the t distribution.
class WelchVerdict {
 public:
  WelchVerdict(std::size_t sample_size, double level);

  bool is_significant(const SampleMoments& a, const SampleMoments& b) const {
    const double signal = (a.mean - b.mean) * (a.mean - b.mean) * a.count;
    const double noise = a.variance + b.variance;
    if (signal > surely_ * noise) return true;
    return signal > possibly_ * noise && welch_test(a, b).p < level_;
  }

 private:
  double level_;
  // The squares of the critical t at the fewest and at the most degrees of freedom that such samples can have.
  double surely_;
  double possibly_;
};

}  // namespace blindspot::learn
