#include "plugin/api/sources/own_games.hpp"

#include <algorithm>
#include <string>

#include "core/base/error.hpp"
#include "core/chess/game_facts.hpp"

namespace blindspot::api {

std::vector<human::OwnGame> read_own_games(GameInput& games, const human::RatingSettings& ratings, const Job& job) {
  if (games.filter().players.empty()) throw UsageError("say whose games, with --player NAME");
  games.count_each_once();
  std::vector<human::OwnGame> own;
  while (const auto record = games.next()) {
    job.throw_if_stopped();
    for (const Color side : kColors) {
      if (record->judged[side])
        own.push_back({record->game, side, ratings.rating_of(record->game, side).on_lichess(), record->origin.index});
    }
  }
  const auto is_older = [](const human::OwnGame& a, const human::OwnGame& b) {
    return date_of(a.game) < date_of(b.game);
  };
  // A file that runs backwards does so within each day too.
  if (!own.empty() && is_older(own.back(), own.front())) std::reverse(own.begin(), own.end());
  std::stable_sort(own.begin(), own.end(), is_older);
  return own;
}

std::vector<human::OwnGame> read_games_for_openings(GameInput& games, const human::RatingSettings& ratings,
                                                    const Job& job) {
  if (games.filter().players.empty()) throw UsageError("say whose openings, with --player NAME");
  games.accept_any_length();
  return read_own_games(games, ratings, job);
}

}  // namespace blindspot::api
