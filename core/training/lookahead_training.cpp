#include "core/training/lookahead_training.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/features/shortlist_inputs.hpp"
#include "core/human/lookahead_policy.hpp"
#include "core/learn/adam.hpp"
#include "core/learn/muon.hpp"
#include "core/learn/stored_matrix.hpp"

namespace blindspot::training {
namespace {

constexpr std::string_view kLookaheadCheckpoint = "lookahead checkpoint";
/// Enough to shuffle well, and about 600 MB of examples.
constexpr std::size_t kGamesInBlock = 1000;
constexpr std::size_t kMovesInBatch = 1024;
/// Run together: enough to reuse the weights, few enough to stay near the processor.
constexpr std::size_t kMovesInChunk = 16;

learn::ShortlistNetwork untrained_network(std::uint64_t seed) {
  Random random(seed);
  return {features::shortlist_shape(), random};
}

template <class ExamplesOf>
std::vector<ShortlistExample> examples_of_games(std::size_t games, std::size_t threads, ExamplesOf examples_of) {
  std::vector<std::vector<ShortlistExample>> by_game(games);
  in_parallel(games, static_cast<int>(threads), [&](std::size_t game) { by_game[game] = examples_of(game); });
  std::vector<ShortlistExample> all;
  for (auto& examples : by_game) std::move(examples.begin(), examples.end(), std::back_inserter(all));
  return all;
}

/// Shares the examples out among the threads, in chunks.
template <class Work>
ChoiceFit in_chunks(std::span<const ShortlistExample> examples, std::size_t threads, Work work) {
  std::vector<ChoiceFit> fits(threads);
  in_parallel(threads, static_cast<int>(threads), [&](std::size_t thread) {
    for (std::size_t first = thread * kMovesInChunk; first < examples.size(); first += threads * kMovesInChunk)
      fits[thread] += work(thread, examples.subspan(first, std::min(kMovesInChunk, examples.size() - first)));
  });
  ChoiceFit total;
  for (const ChoiceFit& fit : fits) total += fit;
  return total;
}

}  // namespace

LookaheadTraining::LookaheadTraining(std::string_view glance_file, LookaheadData data, std::uint64_t seed, int threads)
    : glance_(human::NetworkPolicy::load(glance_file)),
      glance_fingerprint_(learn::ModelReader(glance_file).fingerprint()),
      data_(std::move(data)),
      order_(data_.games.size()),
      seed_(seed),
      identity_(seed + glance_fingerprint_),
      network_(untrained_network(seed)),
      means_(learn::ShortlistNetwork::zero_layers(features::shortlist_shape())),
      variances_(means_),
      gradients_(threads, ShortlistGradient(features::shortlist_shape())) {
  validation_ = examples_of_games(data_.held_out.size(), gradients_.size(), [&](std::size_t game) {
    return validation_examples(glance_.network(), data_.held_out[game]);
  });
  if (order_.empty() || validation_.empty()) throw ModelError("too few rated games to train and validate a look-ahead");
  std::iota(order_.begin(), order_.end(), 0);
  Random(seed).shuffle(order_);
  identity_ += data_.tactics.size();
  for (const PlayedGame& game : data_.games) identity_ = identity_ * 1'000'003 + game.plies();
}

ChoiceFit LookaheadTraining::learn_block() {
  const std::size_t count = std::min<std::size_t>(kGamesInBlock, order_.size() - games_done_);
  auto examples = examples_of_games(count, gradients_.size(), [&](std::size_t at) {
    const std::size_t game = order_[games_done_ + at];
    Random random((seed_ << 40) + game);  // by game, so that neither threads nor a restart change the draws
    auto of_game = training_examples(glance_.network(), data_.games[game], random);
    for (std::size_t tactic = game; tactic < data_.tactics.size(); tactic += order_.size())
      of_game.push_back(solver_example(glance_.network(), data_.tactics[tactic], random));
    return of_game;
  });
  Random(seed_ + games_done_).shuffle(examples);

  ChoiceFit fit;
  const std::size_t batches = (examples.size() + kMovesInBatch - 1) / kMovesInBatch;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    // A short warm-up, a plateau, and a straight fall to zero over the last 80%.
    constexpr double kPeak = 0.003;
    const double done =
        (static_cast<double>(games_done_) + static_cast<double>(count * batch) / static_cast<double>(batches)) /
        static_cast<double>(order_.size());
    const double rate = kPeak * std::min({static_cast<double>(steps_done_ + 1) / 30, 1.0, (1 - done) / 0.8});
    const std::size_t first = batch * examples.size() / batches;
    fit += step(std::span(examples).subspan(first, (batch + 1) * examples.size() / batches - first),
                static_cast<float>(rate));
  }
  games_done_ += count;
  return fit;
}

ChoiceFit LookaheadTraining::step(std::span<const ShortlistExample> batch, float rate) {
  const Layers transposes = ShortlistGradient::transposes_of(network_);
  const ChoiceFit fit =
      in_chunks(batch, gradients_.size(), [&](std::size_t thread, std::span<const ShortlistExample> chunk) {
        return gradients_[thread].add(network_, transposes, chunk);
      });
  ++steps_done_;
  in_parallel(means_.size(), static_cast<int>(gradients_.size()),
              [&](std::size_t layer) { update(layer, rate, batch.size()); });
  return fit;
}

void LookaheadTraining::update(std::size_t layer, float rate, std::size_t batch_size) {
  learn::Matrix& total = gradients_[0].sums()[layer];
  for (ShortlistGradient& other : std::span(gradients_).subspan(1)) {
    const auto part = other.sums()[layer].values();
    for (std::size_t i = 0; i < part.size(); ++i) total.values()[i] += std::exchange(part[i], 0.0F);
  }
  learn::Matrix& weights = network_.layers()[layer];
  if (layer >= learn::ShortlistNetwork::kGlanceProjection)
    return learn::muon_step(weights, total, means_[layer], rate, 0.05F);
  // The options' rows are many, and the glance has learnt most of what they tell.
  const float share = layer == learn::ShortlistNetwork::kOptionTable ? 0.5F : 1;
  const float decay = layer == learn::ShortlistNetwork::kPlayerTable ? 0.01F : 0.1F;
  learn::AdamStep{steps_done_, share * rate, decay, 1.0F / static_cast<float>(batch_size)}.apply(
      weights.values(), total.values(), means_[layer].values(), variances_[layer].values());
}

ChoiceFit LookaheadTraining::validate() {
  return in_chunks(validation_, gradients_.size(), [&](std::size_t thread, std::span<const ShortlistExample> chunk) {
    return gradients_[thread].measure(network_, chunk);
  });
}

ChoiceFit LookaheadTraining::validate_glance() const {
  ChoiceFit fit;
  for (const ShortlistExample& example : validation_) example.add_to(fit, example.prior_logits);
  return fit;
}

std::string LookaheadTraining::model() const { return human::LookaheadPolicy::save(network_, glance_fingerprint_); }

std::string LookaheadTraining::checkpoint() const {
  learn::ModelWriter writer(kLookaheadCheckpoint);
  for (const std::uint64_t number : {identity_, games_done_, steps_done_}) writer.put(number);
  for (const Layers* layers : {&network_.layers(), &means_, &variances_}) put_exactly(writer, *layers);
  return writer.finish();
}

void LookaheadTraining::resume(std::string_view checkpoint) {
  learn::ModelReader reader(checkpoint, kLookaheadCheckpoint);
  if (reader.get<std::uint64_t>() != identity_)
    throw ModelError("it is from other games, another policy or another seed");
  games_done_ = reader.get<std::uint64_t>();
  steps_done_ = reader.get<std::uint64_t>();
  learn::ModelReader::require(games_done_ <= order_.size());
  for (Layers* layers : {&network_.layers(), &means_, &variances_}) get_exactly(reader, *layers);
}

}  // namespace blindspot::training
