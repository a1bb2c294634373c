#include "core/human/recent_play.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/human/move_policy.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::human {

RecentPlay::RecentPlay(const Policy& policy, const History& history, Move best) {
  constexpr std::size_t kTurns = 15;
  const auto judged = [](const Policy::View& view, Move move) -> Judged {
    const auto at = view.find(move);
    if (!at) return {};
    const MoveOdds odds = view.odds({});
    return {odds.played[*at], odds.mistaken[*at]};
  };
  const std::size_t now = history.plies();
  if (now > 0) their_last_ = judged(policy.view(history.first(now - 1)), history.moves()[now - 1]);
  const std::size_t turns = std::min(kTurns, now / 2);
  for (std::size_t turn = 1; turn <= turns; ++turn) {
    const Policy::View view = policy.view(history.first(now - 2 * turn));
    const Move played = history.moves()[now - 2 * turn];
    if (played.is_null()) break;
    const Judged best_then = played == best ? Judged() : judged(view, best);
    const Judged played_then = judged(view, played);
    if (turn == 1) {
      our_last_ = played_then;
      best_a_turn_ago_ = best_then;
      if (best_then.chance) exchange_a_turn_ago_ = tactics::exchange_value(view.context().position, best);
    }
    if (best_then.chance && std::cmp_equal(turns_available_ + 1, turn)) ++turns_available_;
    strength_ += view.sign_of_strength(played);
    mean_risk_ += *played_then.risk / static_cast<double>(turns);
  }
}

void RecentPlay::add_to(learn::Features& features) const {
  features.begin("recent");
  features.add("their_last_chance", their_last_.chance);
  features.add("their_last_risk", their_last_.risk);
  features.add("our_last_chance", our_last_.chance);
  features.add("our_last_risk", our_last_.risk);
  features.add("best_chance_before", best_a_turn_ago_.chance);
  features.add("best_risk_before", best_a_turn_ago_.risk);
  features.add("best_exchange_before", exchange_a_turn_ago_);
  features.add("turns_available", turns_available_);
  features.add("strength", strength_);
  features.add("mean_risk", mean_risk_);
}

}  // namespace blindspot::human
