#include "core/human/miss_inputs.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "core/analysis/only_move.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/history.hpp"
#include "core/chess/position.hpp"
#include "core/features/situation.hpp"
#include "core/human/move_policy.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::human {

MissInputs::MissInputs(const Policy& policy, const MissCase& subject, features::FeatureChoice choice)
    : case_(subject),
      choice_(choice),
      line_(subject.deep ? subject.deep->line : std::vector{subject.query.best}),
      context_(subject.query.history) {
  line_.resize(std::min(line_.size(), analysis::kLabelLinePlies));
  if (choice.set != features::FeatureSet::Full) return;
  History history = subject.query.history;
  recent_.emplace(policy.at_a_glance(), history, line_[0]);
  for (const Move move : std::span(line_).first(std::min(line_.size(), kPliesWithPolicy))) {
    views_.push_back(policy.view(history));
    history.play(move);
  }
  for (const std::size_t at : views_[0].odds({}).ranking()) {
    rival_ = views_[0].moves()[at];
    if (rival_ != line_[0]) break;
  }
}

learn::Features MissInputs::at_rating(int rating) const {
  const Player player = case_.query.player.rated(rating);
  learn::Features features;
  if (choice_.is_raw()) {
    features::add_raw_features(case_.query.history, line_, choice_, features);
    return features;
  }
  if (choice_.set == features::FeatureSet::Full) {
    add_policy(player, features);
    features::add_player(player, features);
    features.add("early_pool", player.early_pool);
    recent_->add_to(features);
    features::add_position(context_, features);
  } else {
    features.begin("player");
    features.add("rating", rating);
  }
  features::add_move_character(context_, line_[0], features);
  features::add_raw_moves(case_.query.history, line_, choice_.window, features);

  const auto& deep = case_.deep;
  const auto pawns = [](analysis::Score score) { return score.clamped(analysis::OnlyMoveRule::kClamp) / 100.0; };
  features.begin("gap");
  features.add("size", deep ? std::optional(pawns(deep->score) - pawns(deep->second_score)) : std::nullopt);
  if (choice_.set == features::FeatureSet::AllPlus) return features;
  features.add("score", deep ? std::optional(deep->score.clamped(1500)) : std::nullopt);
  features.add("second_score", deep ? std::optional(deep->second_score.clamped(1500)) : std::nullopt);
  features.add("mate_in", deep && deep->score.mates() ? deep->score.mate() : std::nullopt);
  add_line(player, features);
  features::add_search(case_.shallow, features);
  features::add_move_in_search("best", case_.shallow, line_[0], features);
  features::add_move_in_search("rival", case_.shallow, rival_, features);
  return features;
}

void MissInputs::add_policy(const Player& player, learn::Features& features) const {
  const Policy::View& view = views_[0];
  const std::size_t best = view.index_of(line_[0]);
  const std::size_t rival = view.index_of(rival_);
  const MoveOdds odds = view.odds(player);
  const auto miss_at = [&](int rating) { return -learn::logit(view.odds(player.rated(rating)).played[best]); };
  const double others = std::max(1.0 - odds.played[best], 1e-6);
  features.begin("policy");
  features.add("miss", -learn::logit(odds.played[best]));
  features.add("rating_gain", miss_at(1100) - miss_at(2100));
  features.add("rank",
               std::count_if(odds.played.begin(), odds.played.end(), [&](float p) { return p > odds.played[best]; }));
  features.add("rival_share", odds.played[rival] / others);
  features.add("entropy", odds.entropy());
  features.add("moves", odds.played.size());
  features.add("best_looks_bad", odds.mistaken[best]);
  features.add("rival_looks_bad", odds.mistaken[rival]);
  features.add("others_look_bad", (odds.mistake_chance() - odds.played[best] * odds.mistaken[best]) / others);
}

void MissInputs::add_line(const Player& player, learn::Features& features) const {
  const auto chance_of = [&](std::size_t ply) -> std::optional<float> {
    if (ply >= views_.size()) return std::nullopt;
    return views_[ply].odds(player).played[views_[ply].index_of(line_[ply])];
  };
  features.begin("line");
  features.add("reply_chance", chance_of(1));
  features.add("follow_up_chance", chance_of(2));
  Position position = context_.position;
  constexpr std::array<std::string_view, 3> kNames{"gain_after_2", "gain_after_4", "gain_after_6"};
  for (std::size_t pair = 0; pair < kNames.size(); ++pair) {
    const bool known = 2 * pair + 1 < line_.size();
    if (known) position = position.after(line_[2 * pair]).after(line_[2 * pair + 1]);
    const int lead = position.board().material(context_.us) - position.board().material(!context_.us);
    features.add(kNames[pair], known ? std::optional(lead - context_.material_lead()) : std::nullopt);
  }
}

}  // namespace blindspot::human
