#pragma once

#include <vector>

#include "core/puzzles/puzzle_models.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::study {

/// For each only move of the profile that was missed, from 0 to 100: how like the player's other misses it is, by a
/// ranker that learns from the missed and the found. 0 for those found. Empty if there are too few to learn from.
std::vector<double> typical_miss_scores(const PlayerProfile& profile, const puzzles::PuzzleModels& models);

}  // namespace blindspot::study
