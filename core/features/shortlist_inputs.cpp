#include "core/features/shortlist_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/features/insights.hpp"
#include "core/features/policy_inputs.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/row_arithmetic.hpp"

namespace blindspot::features {
namespace {

constexpr std::size_t kMostByGlance = 8;
constexpr std::size_t kMostByCalculation = 2;
constexpr float kLeastChance = 0.015F;
static_assert(1 + kMostByGlance + kMostByCalculation <= learn::Shortlist::kMostEntries);

/// The player's rows that follow those of the glance.
enum PlayerRow : std::uint8_t { kEarlyPool, kEarlyPoolSlope, kMasterSlope, kInGame, kMorePlayerRows };

std::uint32_t glance_player_rows() {
  static const std::uint32_t kRows = policy_shape().player_rows;
  return kRows;
}

/// Indices of `moves`, likeliest first.
std::vector<std::size_t> choose(const Position& position, std::span<const Move> moves, std::span<const float> chances,
                                std::vector<Candidate>& candidates) {
  std::vector<std::size_t> ranking(moves.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::stable_sort(ranking.begin(), ranking.end(),
                   [&](std::size_t a, std::size_t b) { return chances[a] > chances[b]; });
  std::vector<std::size_t> chosen;
  std::size_t found = 0;
  int best = -tactics::Calculation::kMate;
  for (const std::size_t at : ranking) {
    const bool comes_to_mind =
        chosen.size() < 2 || (found == 0 && chosen.size() < kMostByGlance && chances[at] >= kLeastChance);
    if (!comes_to_mind) {
      const auto beats = [&](int depth) { return tactics::gains_more(position, moves[at], depth, best); };
      const bool forces = position.victim(moves[at]) || position.after(moves[at]).in_check();
      if (!(forces || beats(1)) || !beats(Candidate::kDeepest)) continue;
      ++found;
    }
    chosen.push_back(at);
    best = std::max(best, candidates.emplace_back(position, moves[at]).at_depth.back().gain);
    if (found == kMostByCalculation) break;
  }
  return chosen;
}

}  // namespace

Glance::Glance(const learn::ChoiceNetwork& network, const tactics::PositionContext& context,
               std::span<const Move> moves) {
  add_policy_inputs(context, moves, inputs);
  network.run(inputs, activations);
  scores = learn::ChoiceNetwork::score(activations.last, 0, moves.size(),
                                       network.profile(policy_conditioning(kShortlistPlayer)));
}

MoveShortlist::MoveShortlist(const Glance& glance, const tactics::PositionContext& context, std::span<const Move> moves,
                             const Recollection& past)
    : entry_of(moves.size()) {
  const std::vector<float>& chances = glance.scores.chosen;
  std::vector<Candidate> candidates;
  std::vector<Move> listed;
  std::vector<float> listed_chances;
  list.options.end_list();
  for (const std::size_t at : choose(context.position, moves, chances, candidates)) {
    listed.push_back(moves[at]);
    listed_chances.push_back(chances[at]);
    entry_of[at] = listed.size();
    for (const std::uint16_t row : glance.inputs.options[at]) list.options.add(row);
    list.options.end_list();
  }
  describe_insights(context, candidates, list.insights);
  describe_recollection(context, past, listed, listed_chances, list.contexts);

  float unlisted = 1e-9F;
  for (std::size_t at = 0; at < moves.size(); ++at) unlisted += entry_of[at] == 0 ? chances[at] : 0;
  list.embeddings.reset(listed.size() + 1, learn::ChoiceNetwork::kWide);
  dispatch([&](auto /*lanes*/) {
    for (std::size_t at = 0; at < moves.size(); ++at) {
      learn::add_times<learn::ChoiceNetwork::kWide>(list.embeddings[entry_of[at]], glance.activations.option[at],
                                                    entry_of[at] == 0 ? chances[at] / unlisted : 1);
    }
  });
}

std::vector<learn::Logits> prior_logits(const learn::ChoiceNetwork::Scores& scores,
                                        std::span<const std::size_t> entry_of) {
  std::vector<learn::Logits> logits(*std::max_element(entry_of.begin(), entry_of.end()) + 1, {1e-20F, 0});
  for (std::size_t at = 0; at < entry_of.size(); ++at) {
    logits[entry_of[at]].chosen += scores.chosen[at];
    logits[entry_of[at]].mistake += scores.chosen[at] * scores.mistake[at];
  }
  for (learn::Logits& entry : logits) entry = {std::log(entry.chosen), entry.mistake / entry.chosen};
  return logits;
}

learn::Conditioning shortlist_conditioning(const Player& player, bool is_solver) {
  learn::Conditioning conditioning = policy_conditioning(player);
  const auto add = [&](PlayerRow row, float share) {
    conditioning.push_back({static_cast<int>(glance_player_rows() + row), share});
  };
  if (player.early_pool) {
    add(kEarlyPool, 1);
    add(kEarlyPoolSlope, static_cast<float>(std::clamp(player.rating, 1000, 2200) - 1600) / 600);
  }
  if (player.rating > 2200) add(kMasterSlope, static_cast<float>(std::min(player.rating, 2800) - 2200) / 600);
  if (!is_solver) add(kInGame, 1);
  return conditioning;
}

learn::ShortlistShape shortlist_shape() {
  const tactics::PositionContext context{History()};
  const std::array moves{legal_moves(context.position).front()};
  learn::SparseRows unused;
  return {
      policy_shape().option_rows,
      static_cast<std::uint32_t>(describe_recollection(context, {}, moves, std::array{1.0F}, unused)),
      static_cast<std::uint32_t>(describe_insights(context, std::array{Candidate(context.position, moves[0])}, unused)),
      glance_player_rows() + kMorePlayerRows};
}

}  // namespace blindspot::features
