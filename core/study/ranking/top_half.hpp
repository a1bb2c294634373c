#pragma once

#include <cstddef>
#include <span>

namespace blindspot::study {

/// Iqbal's measure of a ranker: the share of the liked that land in the top half when both kinds are ranked together.
/// Both kinds weigh the same, as if there were equally many, and ties share their places. Chance gives one half.
double top_half_share(std::span<const double> liked_scores, std::span<const double> disliked_scores);

/// Whether chance alone could well give such a share with so many of each kind.
bool is_near_chance(double share, std::size_t liked, std::size_t disliked);

/// How many of the scores are equal to so many others that their order says little.
std::size_t count_ties(std::span<const double> scores);

}  // namespace blindspot::study
