#include "plugin/server/sparring_partner.hpp"

#include <algorithm>
#include <utility>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/human/habits.hpp"

namespace blindspot::server {

std::optional<human::Person> SparringPartner::model_of(Id player) {
  std::vector<StoredGame> stored = library_.games_of(player, human::Habits::kMostGames);
  if (stored.empty()) return std::nullopt;
  std::reverse(stored.begin(), stored.end());
  std::vector<Id> ids{player};
  for (const StoredGame& game : stored) ids.push_back(game.id);

  const std::scoped_lock lock(mutex_);
  if (ids == learnt_from_) return person_;
  std::vector<human::OwnGame> games;
  for (const StoredGame& one : stored) {
    const Game game = one.game();
    for (const Color side : kColors) {
      if (one.judged[side]) games.push_back({game, side, analyst_.config().rating.rating_of(game, side).on_lichess()});
    }
  }
  person_ = games.empty() ? std::nullopt : std::optional(analyst_.person(games));
  learnt_from_ = std::move(ids);
  return person_;
}

}  // namespace blindspot::server
