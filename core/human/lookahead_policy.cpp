#include "core/human/lookahead_policy.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <mutex>
#include <optional>
#include <utility>

#include "core/features/policy_inputs.hpp"
#include "core/features/recollection.hpp"
#include "core/features/shortlist_inputs.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::human {
namespace {

std::optional<features::PastTurn> past_turn(const Policy& glance, const History& history, std::size_t plies_ago) {
  if (plies_ago > history.plies()) return std::nullopt;
  const std::size_t ply = history.plies() - plies_ago;
  const Policy::View view = glance.view(history.first(ply));
  const auto played = view.find(history.moves()[ply]);
  if (!played) return std::nullopt;
  MoveOdds odds = view.odds(features::kShortlistPlayer);
  return features::PastTurn{view.moves(), std::move(odds.played), *played, odds.mistaken[*played]};
}

class NoMoves : public PolicyAnswer {
 public:
  MoveOdds odds(const Player& /*player*/) const override { return {}; }
};

class LookaheadAnswer : public PolicyAnswer {
 public:
  LookaheadAnswer(const learn::ChoiceNetwork& first, const learn::ShortlistNetwork& second, const PolicyQuery& query,
                  const features::Recollection& past)
      : first_(first), second_(second) {
    features::Glance glance(first, query.context, query.moves);
    features::MoveShortlist shortlist(glance, query.context, query.moves, past);
    second.embed(std::array<const learn::Shortlist*, 1>{&shortlist.list}, shortlist.list.embeddings, entries_);
    entry_of_ = std::move(shortlist.entry_of);
    last_layer_ = std::move(glance.activations.last);
  }

  /// The whole of the second network runs for each player, so answers are kept.
  MoveOdds odds(const Player& player) const override {
    constexpr std::size_t kMostKept = 24;
    const std::lock_guard lock(mutex_);
    const auto known =
        std::find_if(known_.begin(), known_.end(), [&](const auto& pair) { return pair.first == player; });
    if (known != known_.end()) return known->second;
    if (known_.size() == kMostKept) known_.clear();
    return known_.emplace_back(player, think(player)).second;
  }

 private:
  MoveOdds think(const Player& player) const {
    auto scores = learn::ChoiceNetwork::score(last_layer_, 0, entry_of_.size(),
                                              first_.profile(features::policy_conditioning(player)));
    learn::ShortlistNetwork::Questions question{{0, entries_.plain.rows()},
                                                features::prior_logits(scores, entry_of_),
                                                learn::Matrix(1, learn::ShortlistNetwork::kProfileWidth)};
    second_.add_profile(features::shortlist_conditioning(player), question.profiles[0]);
    learn::ShortlistNetwork::Activations activations;
    second_.run(entries_, question, activations);
    for (std::size_t at = 0; at < entry_of_.size(); ++at) {
      const learn::Logits before = question.prior_logits[entry_of_[at]];
      const learn::Logits after = activations.logits[entry_of_[at]];
      learn::ModelReader::require(std::isfinite(after.chosen + after.mistake));  // finite weights can overflow together
      scores.chosen[at] = std::log(scores.chosen[at] + 1e-20F) + after.chosen - before.chosen;
      scores.mistake[at] = static_cast<float>(learn::sigmoid(scores.mistake[at] + after.mistake - before.mistake));
    }
    learn::softmax(scores.chosen);
    return {std::move(scores.chosen), std::move(scores.mistake)};
  }

  const learn::ChoiceNetwork& first_;
  const learn::ShortlistNetwork& second_;
  learn::Matrix last_layer_;
  std::vector<std::size_t> entry_of_;
  learn::ShortlistNetwork::Embedded entries_;
  mutable std::mutex mutex_;
  mutable std::vector<std::pair<Player, MoveOdds>> known_;
};

}  // namespace

LookaheadPolicy::LookaheadPolicy(std::shared_ptr<const NetworkPolicy> glance, Policy earlier_turns,
                                 learn::ShortlistNetwork network)
    : glance_(std::move(glance)), earlier_turns_(std::move(earlier_turns)), network_(std::move(network)) {}

Policy LookaheadPolicy::load(std::string_view glance_file, std::string_view file) {
  const auto glance = std::make_shared<const NetworkPolicy>(NetworkPolicy::load(glance_file));
  const Policy cached(glance, learn::ModelReader(glance_file).fingerprint());
  learn::ModelReader reader(file, kKind);
  learn::ShortlistNetwork network(features::shortlist_shape(), reader);
  return {std::make_shared<LookaheadPolicy>(glance, cached, std::move(network)), reader.fingerprint(), cached};
}

std::string LookaheadPolicy::save(const learn::ShortlistNetwork& network, learn::Fingerprint glance) {
  learn::ModelWriter writer(kKind, glance);
  network.save(writer);
  return writer.finish();
}

std::vector<std::unique_ptr<const PolicyAnswer>> LookaheadPolicy::evaluate(std::span<const PolicyQuery> queries) const {
  std::vector<std::unique_ptr<const PolicyAnswer>> answers;
  for (const PolicyQuery& query : queries) {
    if (query.moves.empty()) {
      answers.push_back(std::make_unique<NoMoves>());
      continue;
    }
    features::Recollection past;
    std::array<std::optional<features::PastTurn>, features::Recollection::kPliesAgo.size()> turns;
    for (std::size_t i = 0; i < turns.size(); ++i) {
      turns[i] = past_turn(earlier_turns_, query.history, features::Recollection::kPliesAgo[i]);
      if (turns[i]) past.turns[i] = &*turns[i];
    }
    answers.push_back(std::make_unique<LookaheadAnswer>(glance_->network(), network_, query, past));
  }
  return answers;
}

}  // namespace blindspot::human
