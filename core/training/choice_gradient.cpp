#include "core/training/choice_gradient.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "core/base/dispatch.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::training {
namespace {

using Net = learn::ChoiceNetwork;
constexpr std::size_t kWide = Net::kWide;
constexpr std::size_t kNarrow = Net::kNarrow;

/// One dense layer backwards: adds to its weights' gradient, and finds the error of its rectified input.
void back_through_dense(const learn::Matrix& input, const learn::Matrix& output_error,
                        const learn::Matrix& transposed_weights, learn::Matrix& gradient, learn::Matrix& input_error) {
  learn::transposed_multiply_add(input, output_error, gradient);
  input_error.reset(input.rows(), input.width());
  learn::multiply_add(output_error, transposed_weights, input_error);
  dispatch([&](auto /*lanes*/) {
    const auto units = input.values();
    const auto errors = input_error.values();
    for (std::size_t i = 0; i < errors.size(); ++i) errors[i] *= units[i] > 0 ? 1.0F : 0.0F;
  });
}

}  // namespace

void ChoiceFit::add(const Net::Scores& scores, const ChoiceOutcome& outcome) {
  const float probability = scores.chosen[outcome.chosen];
  ++choices;
  choice_loss -= std::log(std::max(probability, 1e-9F));
  if (probability == *std::max_element(scores.chosen.begin(), scores.chosen.end())) ++top_hits;
  if (!outcome.mistake) return;
  ++mistakes_known;
  const float log_odds = scores.mistake[outcome.chosen];
  mistake_loss -= std::log(learn::sigmoid(*outcome.mistake ? log_odds : -log_odds));
}

ChoiceFit& ChoiceFit::operator+=(const ChoiceFit& other) {
  choice_loss += other.choice_loss;
  mistake_loss += other.mistake_loss;
  choices += other.choices;
  mistakes_known += other.mistakes_known;
  top_hits += other.top_hits;
  return *this;
}

ChoiceGradient::Transposes::Transposes(const Net& network)
    : tower(learn::transposed(network.layers()[Net::kTower])),
      tower_out(learn::transposed(network.layers()[Net::kTowerOut])),
      hidden(learn::transposed(network.layers()[Net::kHidden])),
      last(learn::transposed(network.layers()[Net::kLast])) {}

ChoiceFit ChoiceGradient::add(const Net& network, const Transposes& transposes, const learn::ChoiceInputs& inputs,
                              std::span<const ChoiceOutcome> outcomes, Random& random) {
  network.run(inputs, forward_);
  ChoiceFit fit;
  profiles_.clear();
  followed_.clear();
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const ChoiceOutcome& outcome = outcomes[i];
    const std::size_t first = inputs.option_ends[i];
    profiles_.push_back(network.profile(outcome.conditioning));
    const auto scores = Net::score(forward_.last, first, inputs.option_ends[i + 1], profiles_.back());
    fit.add(scores, outcome);
    for (std::size_t option = 0; option < scores.chosen.size(); ++option) {
      const float probability = scores.chosen[option];
      if (option == outcome.chosen) {
        const double mistake_error =
            outcome.mistake ? learn::sigmoid(scores.mistake[option]) - (*outcome.mistake ? 1 : 0) : 0;
        followed_.push_back({i, first + option, probability - 1, static_cast<float>(mistake_error)});
      } else if (probability >= always_above_ || random.chance(probability / always_above_)) {
        followed_.push_back({i, first + option, std::max(probability, always_above_), 0});
      }
    }
  }
  back_through_head(outcomes);
  back_through_options(network, transposes, inputs);
  back_through_tower(transposes, inputs);
  return fit;
}

void ChoiceGradient::back_through_head(std::span<const ChoiceOutcome> outcomes) {
  errors_.last.reset(followed_.size(), kNarrow);
  learn::Matrix profile_errors(outcomes.size(), 3 * kNarrow);
  dispatch([&](auto /*lanes*/) {
    for (std::size_t i = 0; i < followed_.size(); ++i) {
      const Followed followed = followed_[i];
      const float* profile = profiles_[followed.situation][0];
      const float* units = forward_.last[followed.option];
      float* unit_errors = errors_.last[i];
      float* profile_error = profile_errors[followed.situation];
#pragma omp simd
      for (std::size_t u = 0; u < kNarrow; ++u) {
        const float sum = units[u] + profile[u];
        const float active = sum > 0 ? 1.0F : 0.0F;
        unit_errors[u] =
            active * (followed.choice_error * profile[kNarrow + u] + followed.mistake_error * profile[2 * kNarrow + u]);
        profile_error[u] += unit_errors[u];
        profile_error[kNarrow + u] += followed.choice_error * active * sum;
        profile_error[2 * kNarrow + u] += followed.mistake_error * active * sum;
      }
    }
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      for (const learn::Trait trait : outcomes[i].conditioning) {
        float* row = sums_[Net::kPlayerTable][trait.row];
        for (std::size_t u = 0; u < 3 * kNarrow; ++u) row[u] += trait.share * profile_errors[i][u];
      }
    }
  });
}

void ChoiceGradient::back_through_options(const Net& network, const Transposes& transposes,
                                          const learn::ChoiceInputs& inputs) {
  const auto followed_of = [&](const learn::Matrix& all) -> const learn::Matrix& {
    followed_rows_.reset(followed_.size(), all.width());
    for (std::size_t i = 0; i < followed_.size(); ++i)
      std::copy_n(all[followed_[i].option], all.width(), followed_rows_[i]);
    return followed_rows_;
  };
  back_through_dense(followed_of(forward_.hidden), errors_.last, transposes.last, sums_[Net::kLast], errors_.hidden);
  back_through_dense(followed_of(forward_.option), errors_.hidden, transposes.hidden, sums_[Net::kHidden],
                     errors_.option);

  errors_.tower_out.reset(forward_.tower_out.rows(), 2 * kWide);
  constexpr std::array<std::uint16_t, 1> kOnlyRow{0};
  for (std::size_t i = 0; i < followed_.size(); ++i) {
    const std::size_t situation = followed_[i].situation;
    const auto rows = inputs.options[followed_[i].option];
    learn::scatter_rows(sums_[Net::kHiddenBias], kOnlyRow, errors_.hidden[i]);
    learn::scatter_rows(sums_[Net::kOptionTable], rows, errors_.option[i]);
    dispatch([&](auto /*lanes*/) {
      for (std::size_t half = 0; half < 2; ++half) {
        const float* errors = errors_.option[i] + half * kWide / 2;
        const float* levels = forward_.tower_out[situation] + kWide + half * kWide / 2;
        const float* gates = network.layers()[Net::kGateTable][rows[half]];
        float* tower_errors = errors_.tower_out[situation] + half * kWide / 2;
        float* gate_sums = sums_[Net::kGateTable][rows[half]];
#pragma omp simd
        for (std::size_t u = 0; u < kWide / 2; ++u) {
          tower_errors[u] += errors[u];
          tower_errors[kWide + u] += errors[u] * gates[u];
          gate_sums[u] += errors[u] * levels[u];
        }
      }
    });
  }
}

void ChoiceGradient::back_through_tower(const Transposes& transposes, const learn::ChoiceInputs& inputs) {
  back_through_dense(forward_.tower, errors_.tower_out, transposes.tower_out, sums_[Net::kTowerOut], errors_.tower);
  back_through_dense(forward_.situation, errors_.tower, transposes.tower, sums_[Net::kTower], errors_.situation);
  for (std::size_t i = 0; i < errors_.situation.rows(); ++i) {
    learn::scatter_rows(sums_[Net::kSituationTable], inputs.situations[i], errors_.situation[i]);
  }
}

}  // namespace blindspot::training
