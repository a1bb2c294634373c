#include "core/analysis/search.hpp"

#include <algorithm>
#include <cstddef>

namespace blindspot::analysis {

const Line* Iteration::line_of(Move move) const {
  const auto found = std::find_if(lines.begin(), lines.end(), [&](const Line& line) { return line.move() == move; });
  return found == lines.end() ? nullptr : &*found;
}

Iterations up_to_depth(Iterations iterations, int depth) {
  while (iterations.size() > 1 && iterations.back().depth > depth) iterations = iterations.first(iterations.size() - 1);
  return iterations;
}

std::optional<int> depth_held_from(Iterations iterations, Move move) {
  std::optional<int> depth;
  for (auto at = iterations.rbegin(); at != iterations.rend() && at->best().move() == move; ++at) depth = at->depth;
  return depth;
}

std::optional<Search> answer_from(Iterations known, const SearchRequest& request) {
  for (std::size_t count = 1; count <= known.size(); ++count) {
    const Iterations start = known.first(count);
    if (start.back().depth > request.limits.depth) break;
    const bool at_limit = start.back().depth == request.limits.depth;
    if (at_limit || (request.is_enough && request.is_enough(start)))
      return Search{{start.begin(), start.end()}, at_limit};
  }
  return std::nullopt;
}

}  // namespace blindspot::analysis
