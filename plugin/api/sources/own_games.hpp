#pragma once

#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/human/habits.hpp"
#include "core/human/rating_scale.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/game_input.hpp"

namespace blindspot::api {

/// The games of the player whom the filter names, oldest first. Throws UsageError if it names nobody.
std::vector<human::OwnGame> read_own_games(GameInput& games, const human::RatingSettings& ratings, const Job& job);
/// The same, however long the games are.
std::vector<human::OwnGame> read_games_for_openings(GameInput& games, const human::RatingSettings& ratings,
                                                    const Job& job);

}  // namespace blindspot::api
