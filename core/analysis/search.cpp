#include "core/analysis/search.hpp"

#include <algorithm>

namespace blindspot {

const Line* Iteration::line_of(Move move) const {
  const auto found = std::find_if(lines.begin(), lines.end(), [&](const Line& line) { return line.move() == move; });
  return found == lines.end() ? nullptr : &*found;
}

Trace up_to_depth(Trace trace, int depth) {
  while (trace.size() > 1 && trace.back().depth > depth) trace = trace.first(trace.size() - 1);
  return trace;
}

std::optional<int> depth_held_from(Trace trace, Move move) {
  std::optional<int> depth;
  for (auto at = trace.rbegin(); at != trace.rend() && at->best().move() == move; ++at) depth = at->depth;
  return depth;
}

std::optional<Search> answer_from(Trace known, const SearchRequest& request) {
  for (std::size_t count = 1; count <= known.size(); ++count) {
    const Trace start = known.first(count);
    if (start.back().depth > request.limits.depth) break;
    const bool at_limit = start.back().depth == request.limits.depth;
    if (at_limit || (request.is_enough && request.is_enough(start)))
      return Search{{start.begin(), start.end()}, at_limit};
  }
  return std::nullopt;
}

}  // namespace blindspot
