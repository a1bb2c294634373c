#include "core/explain/forcing_part.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "core/chess/position.hpp"
#include "core/tactics/playout.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::explain {
namespace {

/// In pawns: less is no tactic worth a name.
constexpr int kLeastGain = 2;
/// An engine's line is unreliable further on.
constexpr std::size_t kMostSteps = 4;

/// How many of the solver's moves it takes to mate, or to have all that the line wins for good; 0 if it wins nothing.
std::size_t steps_to_collect(const tactics::Playout& play) {
  if (play.mates) return play.ours.size();
  // Taking back what has just been taken is no gain.
  const bool takes_back = play.lead_in && play.lead_in->victim && play.lead_in->to() == play.ours[0].to();
  const int start = play.lead(takes_back ? play.lead_in->before : play.start());
  std::vector<int> kept(std::min(play.ours.size(), kMostSteps));
  for (std::size_t step = kept.size(); step-- > 0;) {
    const Position& after = play.ours[step].after;
    kept[step] = play.lead(after) - start - std::max(0, tactics::settled_gain(after));
    if (step + 1 < kept.size()) kept[step] = std::min(kept[step], kept[step + 1]);
  }
  for (std::size_t step = 0; step < kept.size(); ++step) {
    if (kept[step] >= std::max(kLeastGain, kept.back() - 2)) return step + 1;
  }
  return 0;
}

}  // namespace

Puzzle forcing_part(const History& history, std::span<const Move> line) {
  Puzzle puzzle{history, {line.begin(), line.end()}};
  puzzle.solution.resize(2 * std::max<std::size_t>(steps_to_collect(tactics::Playout(puzzle)), 1) - 1);
  return puzzle;
}

}  // namespace blindspot::explain
