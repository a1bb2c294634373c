#include "core/learn/shortlist_network.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/error.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/row_arithmetic.hpp"
#include "core/learn/stored_matrix.hpp"

namespace blindspot::learn {
namespace {

using Transformer = ShortlistNetwork;

/// `scale` is an offset in the profile.
void normalise(const Matrix& stream, const Transformer::Questions& questions, std::optional<std::size_t> scale,
               Transformer::Normalised& out) {
  out.unit.reset(stream.rows(), Transformer::kWidth);
  out.scaled.reset(scale ? stream.rows() : 0, Transformer::kWidth);
  out.factors.resize(stream.rows());
  for_each_entry(questions, [&](std::size_t entry, std::size_t list) {
    out.factors[entry] =
        1 / std::sqrt(dot<Transformer::kWidth>(stream[entry], stream[entry]) / Transformer::kWidth + 1e-4F);
    add_times<Transformer::kWidth>(out.unit[entry], stream[entry], out.factors[entry]);
    if (scale) add_product<Transformer::kWidth>(out.scaled[entry], out.unit[entry], questions.profiles[list] + *scale);
  });
}

void attend(const Transformer::Questions& questions, Transformer::Activations::Block& block) {
  block.shares.reset(block.queries.rows(), Transformer::kHeads * Shortlist::kMostEntries);
  block.attended.reset(block.queries.rows(), Transformer::kAttentionWidth);
  for_each_entry(questions, [&](std::size_t entry, std::size_t list) {
    const std::size_t first = questions.ends[list];
    for (std::size_t head = 0; head < Transformer::kHeads; ++head) {
      const std::size_t column = head * Transformer::kHeadWidth;
      const std::span shares(block.shares[entry] + head * Shortlist::kMostEntries, questions.ends[list + 1] - first);
      for (std::size_t other = 0; other < shares.size(); ++other) {
        const float* key = block.queries[first + other] + Transformer::kAttentionWidth + column;
        shares[other] =
            Transformer::kAttentionFactor * dot<Transformer::kHeadWidth>(block.queries[entry] + column, key);
      }
      softmax(shares);
      for (std::size_t other = 0; other < shares.size(); ++other) {
        const float* value = block.queries[first + other] + 2 * Transformer::kAttentionWidth + column;
        add_times<Transformer::kHeadWidth>(block.attended[entry] + column, value, shares[other]);
      }
    }
  });
}

}  // namespace

ShortlistNetwork::Layers ShortlistNetwork::zero_layers(ShortlistShape shape) {
  Layers layers{Matrix(shape.option_rows, kWidth), Matrix(shape.context_rows, kWidth),
                Matrix(shape.insight_rows, kWidth), Matrix(shape.player_rows, kProfileWidth),
                Matrix(ChoiceNetwork::kWide, kWidth)};
  for (std::size_t block = 0; block < kBlocks; ++block) {
    layers[layer_of(block, kQueries)].reset(kWidth, 3 * kAttentionWidth);
    layers[layer_of(block, kMix)].reset(kAttentionWidth, kWidth);
    layers[layer_of(block, kExpand)].reset(kWidth, kUnits);
    layers[layer_of(block, kContract)].reset(kUnits, kWidth);
  }
  return layers;
}

ShortlistNetwork::ShortlistNetwork(ShortlistShape shape, Random& random) : layers_(zero_layers(shape)) {
  const auto fill = [&](std::span<float> weights, double deviation) {
    for (float& weight : weights) weight = random.spread(deviation);
  };
  fill(layers_[kOptionTable].values(), 0.005);
  fill(layers_[kContextTable].values(), 0.03);
  fill(layers_[kInsightTable].values(), 0.03);
  fill(layers_[kGlanceProjection].values(), 0.03);
  // The first row is every player's. The output weights start at zero, and so the network from the prior logits.
  float* everyone = layers_[kPlayerTable][0];
  fill({everyone + offset_of(kByLogChance), 3 * kWidth}, 0.2);
  std::fill_n(everyone + offset_of(kGate), kWidth, 1.0F);
  for (std::size_t block = 0; block < kBlocks; ++block) {
    std::fill_n(everyone + offset_of(kAttentionScale, block), 2 * kWidth, 1.0F);
    for (const Layer layer : {kQueries, kExpand}) fill(layers_[layer_of(block, layer)].values(), 0.08);
    for (const Layer layer : {kMix, kContract}) fill(layers_[layer_of(block, layer)].values(), 0.02);
  }
}

ShortlistNetwork::ShortlistNetwork(ShortlistShape shape, ModelReader& reader) : layers_(zero_layers(shape)) {
  if (reader.get<ShortlistShape>() != shape) throw ModelError("the network was trained on other inputs");
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    if (layer == kPlayerTable) {
      get_exactly(reader, {&layers_[layer], 1});
    } else {
      get_quantised(reader, layers_[layer]);
    }
  }
}

void ShortlistNetwork::save(ModelWriter& writer) const {
  const auto rows = [&](Layer layer) { return static_cast<std::uint32_t>(layers_[layer].rows()); };
  writer.put(ShortlistShape{rows(kOptionTable), rows(kContextTable), rows(kInsightTable), rows(kPlayerTable)});
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    if (layer == kPlayerTable) {
      put_exactly(writer, {&layers_[layer], 1});  // the parts of a row differ too much in size for one scale
    } else {
      put_quantised(writer, layers_[layer]);
    }
  }
}

void ShortlistNetwork::embed(std::span<const Shortlist* const> lists, const Matrix& embeddings, Embedded& out) const {
  out.plain.reset(embeddings.rows(), kWidth);
  out.insight.reset(embeddings.rows(), kWidth);
  multiply_add(embeddings, layers_[kGlanceProjection], out.plain);
  std::size_t row = 0;
  for (const Shortlist* list : lists) {
    for (std::size_t entry = 0; entry < list->size(); ++entry, ++row) {
      gather_rows(layers_[kOptionTable], list->options[entry], out.plain[row]);
      gather_rows(layers_[kContextTable], list->contexts[entry], out.plain[row]);
      gather_rows(layers_[kInsightTable], list->insights[entry], out.insight[row]);
    }
  }
}

void ShortlistNetwork::add_profile(const Conditioning& conditioning, float* profile) const {
  dispatch([&](auto /*lanes*/) {
    for (const Trait trait : conditioning)
      add_times<kProfileWidth>(profile, layers_[kPlayerTable][trait.row], trait.share);
  });
}

std::array<float, 3> ShortlistNetwork::inputs_of(Logits first) {
  return {std::max(first.chosen, -10.0F) / 2 + 1, 3 * std::exp(first.chosen), first.mistake / 2 + 1};
}

void ShortlistNetwork::run(const Embedded& entries, const Questions& questions, Activations& out) const {
  Matrix& stream = out.stream = entries.plain;
  for_each_entry(questions, [&](std::size_t entry, std::size_t list) {
    const float* profile = questions.profiles[list];
    add_times<kWidth>(stream[entry], profile + offset_of(kBias), 1);
    add_product<kWidth>(stream[entry], entries.insight[entry], profile + offset_of(kGate));
    const auto inputs = inputs_of(questions.prior_logits[entry]);
    for (std::size_t i = 0; i < inputs.size(); ++i)
      add_times<kWidth>(stream[entry], profile + offset_of(kByLogChance) + i * kWidth, inputs[i]);
  });
  for (std::size_t number = 0; number < kBlocks; ++number) {
    Activations::Block& block = out.blocks[number];
    normalise(stream, questions, offset_of(kAttentionScale, number), block.before_attention);
    block.queries.reset(stream.rows(), 3 * kAttentionWidth);
    multiply_add(block.before_attention.scaled, layers_[layer_of(number, kQueries)], block.queries);
    attend(questions, block);
    multiply_add(block.attended, layers_[layer_of(number, kMix)], stream);

    normalise(stream, questions, offset_of(kUnitScale, number), block.before_units);
    block.units.reset(stream.rows(), kUnits);
    multiply_add(block.before_units.scaled, layers_[layer_of(number, kExpand)], block.units);
    for_each_entry(questions, [&](std::size_t entry, std::size_t list) {
      const float* shifts = questions.profiles[list] + offset_of(kUnitShifts, number);
      float* units = block.units[entry];
#pragma omp simd
      for (std::size_t u = 0; u < kUnits; ++u) units[u] = units[u] + shifts[u] > 0 ? units[u] + shifts[u] : 0;
    });
    multiply_add(block.units, layers_[layer_of(number, kContract)], stream);
  }
  normalise(stream, questions, std::nullopt, out.last);
  out.logits = questions.prior_logits;
  for_each_entry(questions, [&](std::size_t entry, std::size_t list) {
    const float* profile = questions.profiles[list];
    out.logits[entry].chosen += kOutputFactor * dot<kWidth>(out.last.unit[entry], profile + offset_of(kChoiceWeights));
    out.logits[entry].mistake +=
        kOutputFactor * dot<kWidth>(out.last.unit[entry], profile + offset_of(kMistakeWeights));
  });
}

}  // namespace blindspot::learn
