#include "core/learn/choice_network.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "core/base/dispatch.hpp"
#include "core/base/error.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/stored_matrix.hpp"

namespace blindspot::learn {
namespace {

void rectify(Matrix& matrix) {
  dispatch([&](auto /*lanes*/) {
    for (float& value : matrix.values()) value = value > 0 ? value : 0;
  });
}

void dense(const Matrix& in, const Matrix& weights, Matrix& out) {
  out.reset(in.rows(), weights.width());
  multiply_add(in, weights, out);
}

}  // namespace

ChoiceNetwork::Layers ChoiceNetwork::zero_layers(ChoiceShape shape) {
  return {Matrix(shape.situation_rows, kWide),
          Matrix(kWide, kWide),
          Matrix(kWide, 2 * kWide),
          Matrix(shape.option_rows, kWide),
          Matrix(shape.gate_rows, kWide / 2),
          Matrix(kWide, kNarrow),
          Matrix(1, kNarrow),
          Matrix(kNarrow, kNarrow),
          Matrix(shape.player_rows, 3 * kNarrow)};
}

ChoiceNetwork::ChoiceNetwork(ChoiceShape shape, Random& random) : layers_(zero_layers(shape)) {
  constexpr std::array<double, kLayerCount> kDeviations{0.05, 0.08, 0.03, 0.03, 0.3, 0.08, 0.01, 0.15, 0.03};
  for (std::size_t layer = 0; layer < kLayerCount; ++layer) {
    for (float& weight : layers_[layer].values()) weight = random.spread(kDeviations[layer]);
  }
}

ChoiceNetwork::ChoiceNetwork(ChoiceShape shape, ModelReader& reader) : layers_(zero_layers(shape)) {
  if (reader.get<ChoiceShape>() != shape) throw ModelError("the network was trained on other inputs");
  for (Matrix& layer : layers_) get_quantised(reader, layer);
}

void ChoiceNetwork::save(ModelWriter& writer) const {
  const auto rows = [&](Layer layer) { return static_cast<std::uint32_t>(layers_[layer].rows()); };
  writer.put(ChoiceShape{rows(kSituationTable), rows(kOptionTable), rows(kGateTable), rows(kPlayerTable)});
  for (const Matrix& layer : layers_) put_quantised(writer, layer);
}

void ChoiceNetwork::run(const ChoiceInputs& inputs, Activations& out) const {
  const std::size_t situations = inputs.situations.lists();
  out.situation.reset(situations, kWide);
  for (std::size_t i = 0; i < situations; ++i)
    gather_rows(layers_[kSituationTable], inputs.situations[i], out.situation[i]);
  rectify(out.situation);
  dense(out.situation, layers_[kTower], out.tower);
  rectify(out.tower);
  dense(out.tower, layers_[kTowerOut], out.tower_out);

  out.option.reset(inputs.options.lists(), kWide);
  for (std::size_t i = 0; i < situations; ++i) {
    for (std::size_t option = inputs.option_ends[i]; option < inputs.option_ends[i + 1]; ++option) {
      const auto rows = inputs.options[option];
      gather_rows(layers_[kOptionTable], rows, out.option[option]);
      dispatch([&](auto /*lanes*/) {
        for (std::size_t half = 0; half < 2; ++half) {
          float* units = out.option[option] + half * kWide / 2;
          const float* offsets = out.tower_out[i] + half * kWide / 2;
          const float* gates = layers_[kGateTable][rows[half]];
          for (std::size_t u = 0; u < kWide / 2; ++u) {
            const float sum = units[u] + offsets[u] + offsets[kWide + u] * gates[u];
            units[u] = sum > 0 ? sum : 0;
          }
        }
      });
    }
  }
  out.hidden.reset(out.option.rows(), kNarrow);
  for (std::size_t i = 0; i < out.hidden.rows(); ++i) std::copy_n(layers_[kHiddenBias][0], kNarrow, out.hidden[i]);
  multiply_add(out.option, layers_[kHidden], out.hidden);
  rectify(out.hidden);
  dense(out.hidden, layers_[kLast], out.last);
}

Matrix ChoiceNetwork::profile(const Conditioning& conditioning) const {
  Matrix sum(1, 3 * kNarrow);
  for (const auto& [row, share] : conditioning) {
    for (std::size_t u = 0; u < sum.width(); ++u) sum[0][u] += share * layers_[kPlayerTable][row][u];
  }
  return sum;
}

ChoiceNetwork::Scores ChoiceNetwork::score(const Matrix& last, std::size_t first, std::size_t end,
                                           const Matrix& profile) {
  Scores scores{std::vector<float>(end - first), std::vector<float>(end - first)};
  dispatch([&](auto /*lanes*/) {
    const float* offsets = profile[0];
    for (std::size_t option = first; option < end; ++option) {
      const float* units = last[option];
      float chosen = 0;
      float mistake = 0;
#pragma omp simd reduction(+ : chosen, mistake)
      for (std::size_t u = 0; u < kNarrow; ++u) {
        const float sum = units[u] + offsets[u];
        const float unit = sum > 0 ? sum : 0;
        chosen += unit * offsets[kNarrow + u];
        mistake += unit * offsets[2 * kNarrow + u];
      }
      scores.chosen[option - first] = chosen;
      scores.mistake[option - first] = mistake;
    }
  });
  if (end > first) softmax(scores.chosen);
  return scores;
}

}  // namespace blindspot::learn
