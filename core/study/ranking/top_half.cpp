#include "core/study/ranking/top_half.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>

namespace blindspot::study {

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

std::size_t count_ties(std::span<const double> scores) {
  std::map<double, std::size_t> by_score;
  for (const double score : scores) ++by_score[score];
  std::size_t tied = 0;
  // In a long list every score has a few equals, which do no harm.
  for (const auto& [score, count] : by_score) tied += count > std::max<std::size_t>(1, scores.size() / 20) ? count : 0;
  return tied;
}

}  // namespace blindspot::study
