#include "core/ranking/top_half.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace blindspot {

double top_half_share(std::span<const double> liked_scores, std::span<const double> disliked_scores) {
  struct Tie {
    double liked = 0;
    double disliked = 0;
  };
  std::map<double, Tie, std::greater<>> by_score;
  for (const double score : liked_scores) by_score[score].liked += 1 / static_cast<double>(liked_scores.size());
  for (const double score : disliked_scores)
    by_score[score].disliked += 1 / static_cast<double>(disliked_scores.size());
  double room = 1;
  double share = 0;
  for (const auto& [score, tie] : by_score) {
    const double fits = std::min(1.0, room / (tie.liked + tie.disliked));
    share += fits * tie.liked;
    room -= fits * (tie.liked + tie.disliked);
  }
  return share;
}

bool is_near_chance(double share, std::size_t liked, std::size_t disliked) {
  const double standard_error = std::sqrt(1 / static_cast<double>(liked) + 1 / static_cast<double>(disliked)) / 4;
  return share < 0.5 + std::max(0.08, 2 * standard_error);
}

}  // namespace blindspot
