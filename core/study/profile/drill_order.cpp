#include "core/study/profile/drill_order.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/puzzles/puzzle_models.hpp"
#include "core/study/profile/blind_spots.hpp"
#include "core/study/ranking/preference_model.hpp"

namespace blindspot::study {

std::vector<double> typical_miss_scores(const PlayerProfile& profile, const puzzles::PuzzleModels& models) {
  std::vector<Traits> missed;
  std::vector<Traits> found;
  for (std::size_t at = 0; at < profile.positions.size(); ++at)
    (profile.attempts[at].missed ? missed : found).emplace_back(models, profile.positions[at].puzzle);
  if (std::min(missed.size(), found.size()) < PreferenceModel::kFewest) return {};
  const PreferenceModel preferences(missed, found, 1);
  std::vector<double> scores;
  auto next = missed.begin();
  for (const OnlyMoveAttempt& attempt : profile.attempts)
    scores.push_back(attempt.missed ? preferences.score(*next++) : 0);
  return scores;
}

}  // namespace blindspot::study
