#include "core/explain/reason.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/tactics/mate_patterns.hpp"
#include "core/tactics/motifs.hpp"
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

struct Reason {
  std::string phrase;
  std::optional<Role> hanging;
};

Reason reason_of(const History& history, const analysis::Line& line) {
  const tactics::Playout whole({history, line.pv});
  if (line.score.mates()) {
    const tactics::MatePattern* pattern = tactics::named_mate(whole);
    const int moves = *line.score.mate();
    return {moves > 5 ? "" : pattern != nullptr ? std::string(pattern->phrase) : fmt::format("mate in {}", moves)};
  }
  if (steps_to_collect(whole) == 0) return {};
  const tactics::Playout play(forcing_part(history, line.pv));
  for (const tactics::Motif& motif : tactics::motifs()) {
    if (motif.phrase.empty() || !motif.begins(play, 0)) continue;
    // Two targets are beside the point unless the same piece goes on to take one.
    if (motif.theme == "fork" && (!play.ours[1].victim || play.ours[1].from() != play.ours[0].to())) continue;
    return {std::string(motif.phrase), motif.theme == "hangingPiece" ? play.ours[0].victim : std::nullopt};
  }
  return {};
}

}  // namespace

Puzzle forcing_part(const History& history, std::span<const Move> line) {
  Puzzle puzzle{history, {line.begin(), line.end()}};
  puzzle.solution.resize(2 * std::max<std::size_t>(steps_to_collect(tactics::Playout(puzzle)), 1) - 1);
  return puzzle;
}

std::string motif_of(const History& history, const analysis::Line& line) {
  const Reason reason = reason_of(history, line);
  return reason.hanging ? fmt::format("a free {}", name(*reason.hanging)) : reason.phrase;
}

std::string what_is_missed(const History& history, const analysis::Line& best) {
  const std::string motif = motif_of(history, best);
  return motif.empty() ? "" : "misses " + motif;
}

std::string what_is_allowed(const History& history, const analysis::Line& refutation) {
  const Reason reason = reason_of(history, refutation);
  if (reason.hanging) return fmt::format("leaves the {} hanging", name(*reason.hanging));
  return reason.phrase.empty() ? "" : "allows " + reason.phrase;
}

}  // namespace blindspot::explain
