#include "core/analysis/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

#include "core/chess/fen.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::analysis {

const Line* Iteration::line_of(Move move) const {
  const auto found = std::find_if(lines.begin(), lines.end(), [&](const Line& line) { return line.move() == move; });
  return found == lines.end() ? nullptr : &*found;
}

void Iteration::put(Line line) {
  const auto same =
      std::find_if(lines.begin(), lines.end(), [&](const Line& old) { return old.move() == line.move(); });
  (same != lines.end() ? *same : lines.emplace_back()) = std::move(line);
  std::stable_sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) { return a.score > b.score; });
}

void Iteration::put_first(Line line) {
  std::erase_if(lines, [&](const Line& old) { return old.move() == line.move(); });
  for (Line& other : lines) other.score = std::min(other.score, line.score);
  lines.insert(lines.begin(), std::move(line));
}

Line after_move(Move move, Line reply) {
  reply.pv.insert(reply.pv.begin(), move);
  return {reply.score.one_move_earlier(), std::move(reply.pv)};
}

Iterations up_to_depth(Iterations iterations, int depth) {
  while (iterations.size() > 1 && (iterations.back().depth > depth || iterations.rbegin()[1].depth == depth))
    iterations = iterations.first(iterations.size() - 1);
  return iterations;
}

std::string key_of(const SearchRequest& request) {
  // The last capture or pawn move counts too, as engines note what it took.
  const History relevant = request.history.recent();
  return fmt::format("{}|{}|{}|{}|{}|{}", request.limits.lines, request.limits.nodes.value_or(0),
                     relevant.variant() == Variant::Chess960 ? "960" : "", to_fen(relevant.start(), relevant.variant()),
                     to_uci(relevant.moves(), Variant::Chess960), to_uci(request.among, Variant::Chess960));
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
