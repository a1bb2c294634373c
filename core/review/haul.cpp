#include "core/review/haul.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/analysis/search.hpp"
#include "core/chess/position.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/played_line.hpp"

namespace blindspot::review {

namespace {

bool has_other_captures(const Haul& haul, const History& game) {
  for (std::size_t ply = haul.first + (haul.last - haul.first) % 2; ply < haul.end; ply += 2) {
    if (ply != haul.last && game.first(ply).current().victim(game.moves()[ply])) return true;
  }
  return false;
}

}  // namespace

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
    // The greatest capture is the one to name.
    std::size_t last = first;
    int most = 0;
    for (std::size_t ply = first; ply < at; ++ply) {
      const Move move = game.moves()[ply];
      const int worth = (positions[ply].victim(move) ? value(*positions[ply].victim(move)) : 0) +
                        (move.promotion() ? value(*move.promotion()) : 0);
      if (positions[ply].turn() != side || worth < most || worth == 0) continue;
      most = worth;
      last = ply;
    }
    hauls.push_back(
        {side, first, last, at, std::abs(change), explain::spoils_of(positions[from], positions[at], side)});
    since = at;
  }
  return hauls;
}

std::optional<Blow> blow_behind(const Haul& haul, const History& game) {
  constexpr std::size_t kEarliest = 4;  // plies before the capture
  constexpr int kCentipawnsForAPawn = 100;
  Blow blow{haul.last, {}, haul.spoils};
  if (has_other_captures(haul, game)) {
    const Position settled = game.first(haul.end).current();
    if (explain::material_lead(settled, haul.side) < 2) return std::nullopt;
    blow.spoils = explain::spoils_of(Position(), settled, haul.side);
    blow.settled = haul.end - 1;
  }
  for (std::size_t ply = haul.last - std::min(haul.last - haul.last % 2, kEarliest); ply < haul.last; ply += 2) {
    const History before = game.first(ply);
    const auto moves = game.moves().subspan(ply, std::min(game.plies(), haul.end + 2) - ply);
    if (std::any_of(moves.begin(), moves.end(), [](Move move) { return move.is_null(); })) continue;
    // A man that steps onto the square where it is taken was given away.
    const Move reply = game.moves()[haul.last - 1];
    if (reply.to() == game.moves()[haul.last].to() && !game.first(haul.last - 1).current().victim(reply) &&
        !game.first(haul.last - 1).current().in_check())
      break;
    const int lead = explain::material_lead(before.current(), haul.side) + haul.pawns;
    const analysis::Line line{analysis::Score::centipawns(kCentipawnsForAPawn * std::max(lead, 4)),
                              {moves.begin(), moves.end()}};
    explain::ExplainedLine played = explain::explain_best(before, line, {});
    const auto& idea = played.idea;
    const bool is_a_device = idea && idea->ply == 0 && explain::topic_of(idea->id) == explain::Topic::Tactic &&
                             idea->id != explain::IdeaId::Combination;
    if (!is_a_device || played.gain < 2) continue;
    played.idea->gain.reset();
    return Blow{ply, std::move(played), blow.spoils, blow.settled};
  }
  return blow;
}

}  // namespace blindspot::review
