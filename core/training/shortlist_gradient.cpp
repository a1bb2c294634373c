#include "core/training/shortlist_gradient.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/learn/probability.hpp"
#include "core/learn/row_arithmetic.hpp"

namespace blindspot::training {
namespace {

using Transformer = learn::ShortlistNetwork;
using learn::add_product;
using learn::add_times;
using learn::dot;
using learn::for_each_entry;
constexpr std::size_t kStream = Transformer::kWidth;

std::vector<float> chances_of(std::span<const learn::Logits> logits) {
  std::vector<float> chances;
  for (const learn::Logits entry : logits) chances.push_back(entry.chosen);
  learn::softmax(chances);
  return chances;
}

/// Adds to a dense layer's gradient, and finds the slope in its input.
void back_through_layer(const learn::Matrix& input, const learn::Matrix& output_slope, const learn::Matrix& transposed,
                        learn::Matrix& gradient, learn::Matrix& input_slope) {
  learn::transposed_multiply_add(input, output_slope, gradient);
  input_slope.reset(input.rows(), input.width());
  learn::multiply_add(output_slope, transposed, input_slope);
}

}  // namespace

double ShortlistExample::chance(std::span<const float> chances) const {
  return std::clamp<double>(chances[chosen] * std::exp(within_entry.chosen), 1e-12, 1 - 1e-5);
}

void ShortlistExample::add_to(ChoiceFit& fit, std::span<const learn::Logits> logits) const {
  const std::vector<float> chances = chances_of(logits);
  ++fit.choices;
  fit.choice_loss -= share * std::log(chance(chances)) + (1 - share) * std::log(1 - chance(chances));
  if (chosen > 0 && chances[chosen] == *std::max_element(chances.begin() + 1, chances.end())) ++fit.top_hits;
  if (!mistake) return;
  ++fit.mistakes_known;
  const float log_odds = logits[chosen].mistake + within_entry.mistake;
  fit.mistake_loss -= std::log(learn::sigmoid(*mistake ? log_odds : -log_odds));
}

ShortlistGradient::Layers ShortlistGradient::transposes_of(const Transformer& network) {
  Layers flipped;
  for (std::size_t layer = Transformer::kQueries; layer < flipped.size(); ++layer)
    flipped[layer] = learn::transposed(network.layers()[layer]);
  return flipped;
}

ChoiceFit ShortlistGradient::measure(const Transformer& network, std::span<const ShortlistExample> examples) {
  std::vector<const learn::Shortlist*> lists;
  questions_.ends.resize(1);
  questions_.prior_logits.clear();
  questions_.profiles.reset(examples.size(), Transformer::kProfileWidth);
  for (const ShortlistExample& example : examples) {
    network.add_profile(example.conditioning, questions_.profiles[lists.size()]);
    lists.push_back(&example.list);
    questions_.ends.push_back(questions_.ends.back() + example.list.size());
    questions_.prior_logits.insert(questions_.prior_logits.end(), example.prior_logits.begin(),
                                   example.prior_logits.end());
  }
  embeddings_.reset(questions_.ends.back(), learn::ChoiceNetwork::kWide);
  for (std::size_t list = 0; list < lists.size(); ++list) {
    const auto values = lists[list]->embeddings.values();
    std::copy(values.begin(), values.end(), embeddings_[questions_.ends[list]]);
  }
  network.embed(lists, embeddings_, entries_);
  network.run(entries_, questions_, forward_);
  ChoiceFit fit;
  for (std::size_t list = 0; list < lists.size(); ++list)
    examples[list].add_to(fit, std::span(forward_.logits).subspan(questions_.ends[list], lists[list]->size()));
  return fit;
}

ChoiceFit ShortlistGradient::add(const Transformer& network, const Layers& transposes,
                                 std::span<const ShortlistExample> examples) {
  const ChoiceFit fit = measure(network, examples);
  stream_.reset(embeddings_.rows(), kStream);
  profiles_.reset(examples.size(), Transformer::kProfileWidth);
  back_through_outputs(examples);
  for (std::size_t block = Transformer::kBlocks; block-- > 0;) back_through_block(block, transposes);
  back_through_inputs(examples);
  return fit;
}

void ShortlistGradient::back_through_outputs(std::span<const ShortlistExample> examples) {
  std::vector<learn::Logits> slopes;
  for (const ShortlistExample& example : examples) {
    const std::size_t first = slopes.size();
    const auto logits = std::span(forward_.logits).subspan(first, example.list.size());
    const std::vector<float> chances = chances_of(logits);
    const auto pull = static_cast<float>((example.share - example.chance(chances)) / (1 - example.chance(chances)));
    for (const float chance : chances) slopes.push_back({pull * chance, 0});
    learn::Logits& chosen = slopes[first + example.chosen];
    chosen.chosen -= pull;
    if (!example.mistake) continue;
    const double chance = learn::sigmoid(logits[example.chosen].mistake + example.within_entry.mistake);
    chosen.mistake = static_cast<float>(chance - (*example.mistake ? 1 : 0));
  }
  normalised_.reset(slopes.size(), kStream);
  for_each_entry(questions_, [&](std::size_t entry, std::size_t list) {
    const auto back = [&](Transformer::Part part, float slope) {
      const std::size_t offset = Transformer::offset_of(part);
      add_times<kStream>(normalised_[entry], questions_.profiles[list] + offset, Transformer::kOutputFactor * slope);
      add_times<kStream>(profiles_[list] + offset, forward_.last.unit[entry], Transformer::kOutputFactor * slope);
    };
    back(Transformer::kChoiceWeights, slopes[entry].chosen);
    back(Transformer::kMistakeWeights, slopes[entry].mistake);
  });
  back_through_normalising(forward_.last, std::nullopt);
}

/// From `normalised_`, which it spoils, into `stream_`.
void ShortlistGradient::back_through_normalising(const Transformer::Normalised& normalised,
                                                 std::optional<std::size_t> scale) {
  for_each_entry(questions_, [&](std::size_t entry, std::size_t list) {
    float* slope = normalised_[entry];
    const float* unit = normalised.unit[entry];
    if (scale) {
      add_product<kStream>(profiles_[list] + *scale, slope, unit);
      const float* scales = questions_.profiles[list] + *scale;
#pragma omp simd
      for (std::size_t u = 0; u < kStream; ++u) slope[u] *= scales[u];
    }
    add_times<kStream>(slope, unit, -dot<kStream>(slope, unit) / kStream);
    add_times<kStream>(stream_[entry], slope, normalised.factors[entry]);
  });
}

void ShortlistGradient::back_through_block(std::size_t number, const Layers& transposes) {
  const Transformer::Activations::Block& block = forward_.blocks[number];
  const auto back = [&](Transformer::Layer layer, const learn::Matrix& input, const learn::Matrix& output_slope,
                        learn::Matrix& input_slope) {
    const std::size_t at = Transformer::layer_of(number, layer);
    back_through_layer(input, output_slope, transposes[at], sums_[at], input_slope);
  };
  back(Transformer::kContract, block.units, stream_, units_);
  for_each_entry(questions_, [&](std::size_t entry, std::size_t list) {
    float* slope = units_[entry];
    const float* units = block.units[entry];
#pragma omp simd
    for (std::size_t u = 0; u < Transformer::kUnits; ++u) slope[u] *= units[u] > 0 ? 1.0F : 0.0F;
    add_times<Transformer::kUnits>(profiles_[list] + Transformer::offset_of(Transformer::kUnitShifts, number), slope,
                                   1);
  });
  back(Transformer::kExpand, block.before_units.scaled, units_, normalised_);
  back_through_normalising(block.before_units, Transformer::offset_of(Transformer::kUnitScale, number));

  back(Transformer::kMix, block.attended, stream_, attended_);
  back_through_attention(block);
  back(Transformer::kQueries, block.before_attention.scaled, queries_, normalised_);
  back_through_normalising(block.before_attention, Transformer::offset_of(Transformer::kAttentionScale, number));
}

void ShortlistGradient::back_through_attention(const Transformer::Activations::Block& block) {
  constexpr std::size_t kHead = Transformer::kHeadWidth;
  queries_.reset(block.queries.rows(), block.queries.width());
  for_each_entry(questions_, [&](std::size_t entry, std::size_t list) {
    const std::size_t first = questions_.ends[list];
    for (std::size_t head = 0; head < Transformer::kHeads; ++head) {
      const std::size_t query = head * kHead;
      const std::size_t key = query + Transformer::kAttentionWidth;
      const std::size_t value = key + Transformer::kAttentionWidth;
      const float* slope = attended_[entry] + query;
      const float mean = dot<kHead>(slope, block.attended[entry] + query);
      for (std::size_t other = first; other < questions_.ends[list + 1]; ++other) {
        const float share = block.shares[entry][head * learn::Shortlist::kMostEntries + other - first];
        const float score =
            Transformer::kAttentionFactor * share * (dot<kHead>(slope, block.queries[other] + value) - mean);
        add_times<kHead>(queries_[other] + value, slope, share);
        add_times<kHead>(queries_[other] + key, block.queries[entry] + query, score);
        add_times<kHead>(queries_[entry] + query, block.queries[other] + key, score);
      }
    }
  });
}

void ShortlistGradient::back_through_inputs(std::span<const ShortlistExample> examples) {
  learn::transposed_multiply_add(embeddings_, stream_, sums_[Transformer::kGlanceProjection]);
  normalised_.reset(stream_.rows(), kStream);  // now the slope in the insights
  for_each_entry(questions_, [&](std::size_t entry, std::size_t list) {
    float* profile = profiles_[list];
    const std::size_t gate = Transformer::offset_of(Transformer::kGate);
    add_times<kStream>(profile + Transformer::offset_of(Transformer::kBias), stream_[entry], 1);
    add_product<kStream>(profile + gate, stream_[entry], entries_.insight[entry]);
    add_product<kStream>(normalised_[entry], stream_[entry], questions_.profiles[list] + gate);
    const auto inputs = Transformer::inputs_of(questions_.prior_logits[entry]);
    for (std::size_t i = 0; i < inputs.size(); ++i)
      add_times<kStream>(profile + Transformer::offset_of(Transformer::kByLogChance) + i * kStream, stream_[entry],
                         inputs[i]);
  });
  for (std::size_t at = 0; at < examples.size(); ++at) {
    const learn::Shortlist& list = examples[at].list;
    for (std::size_t entry = 0; entry < list.size(); ++entry) {
      const std::size_t row = questions_.ends[at] + entry;
      learn::scatter_rows(sums_[Transformer::kOptionTable], list.options[entry], stream_[row]);
      learn::scatter_rows(sums_[Transformer::kContextTable], list.contexts[entry], stream_[row]);
      learn::scatter_rows(sums_[Transformer::kInsightTable], list.insights[entry], normalised_[row]);
    }
    dispatch([&](auto /*lanes*/) {
      for (const learn::Trait trait : examples[at].conditioning)
        add_times<Transformer::kProfileWidth>(sums_[Transformer::kPlayerTable][trait.row], profiles_[at], trait.share);
    });
  }
}

}  // namespace blindspot::training
