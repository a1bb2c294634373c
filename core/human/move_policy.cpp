#include "core/human/move_policy.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

namespace blindspot::human {

std::vector<std::size_t> MoveOdds::ranking() const {
  std::vector<std::size_t> indices(played.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::stable_sort(indices.begin(), indices.end(), [&](std::size_t a, std::size_t b) { return played[a] > played[b]; });
  return indices;
}

double MoveOdds::entropy() const {
  double sum = 0;
  for (const float chance : played) sum -= chance > 0 ? chance * std::log(chance) : 0;
  return sum;
}

double MoveOdds::mistake_chance() const {
  return std::inner_product(played.begin(), played.end(), mistaken.begin(), 0.0);
}

}  // namespace blindspot::human
