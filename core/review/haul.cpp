#include "core/review/haul.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/chess/position.hpp"
#include "core/explain/played_line.hpp"

namespace blindspot::review {

std::vector<Haul> hauls_in(const History& game) {
  constexpr std::size_t kKept = 6;  // plies
  const std::vector<Position> positions = game.positions();
  const auto captures = [&](std::size_t ply) {
    return ply < game.plies() && (positions[ply].victim(game.moves()[ply]) || game.moves()[ply].promotion());
  };
  // The positions in which no trade is under way.
  std::vector<std::size_t> rests{0};
  for (std::size_t at = 1; at < positions.size(); ++at) {
    if (!captures(at) && !captures(at + 1) && !(positions[at].in_check() && captures(at + 2))) rests.push_back(at);
  }
  const auto lead = [&](std::size_t at) { return explain::material_lead(positions[at], Color::White); };

  std::vector<Haul> hauls;
  std::size_t since = 0;
  for (std::size_t index = 1; index < rests.size(); ++index) {
    const std::size_t at = rests[index];
    // A piece is told by itself, without the pawn that went before it.
    const std::size_t from = std::abs(lead(at) - lead(rests[index - 1])) >= 2 ? rests[index - 1] : since;
    const int change = lead(at) - lead(from);
    const auto is_kept = [&](std::size_t later) {
      return later <= at || later > at + kKept || 2 * (lead(later) - lead(from)) * change > change * change;
    };
    if (lead(at) == lead(since)) since = at;
    if (std::abs(change) < 2 || !std::all_of(rests.begin(), rests.end(), is_kept)) continue;
    const Color side = change > 0 ? Color::White : Color::Black;
    std::size_t first = from;
    while (!captures(first)) ++first;
    std::size_t last = at - 1;
    while (last > first && !(captures(last) && positions[last].turn() == side)) --last;
    hauls.push_back({side, first, last, std::abs(change), explain::spoils_of(positions[from], positions[at], side)});
    since = at;
  }
  return hauls;
}

}  // namespace blindspot::review
