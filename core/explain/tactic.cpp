#include "core/explain/tactic.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/mate_patterns.hpp"
#include "core/tactics/motifs.hpp"
#include "core/tactics/playout.hpp"

namespace blindspot::explain {
namespace {

using tactics::PlayedMove;
using tactics::Playout;

/// The captures among the two moves that follow `step`.
std::vector<PlayedMove> next_captures(const Playout& play, std::size_t step) {
  std::vector<PlayedMove> captures;
  for (std::size_t later = step + 1; later < std::min(step + 3, play.ours.size()); ++later) {
    if (play.ours[later].victim) captures.push_back(play.ours[later]);
  }
  return captures;
}

/// Empty unless the piece goes on to take one of its targets. The greater comes first.
std::vector<Man> forked(const Playout& play, std::size_t step) {
  const PlayedMove& fork = play.ours[step];
  const Board& board = fork.after.board();
  const Bitboard targets = fork.reach() & board.pieces(!play.us);
  for (const PlayedMove& capture : next_captures(play, step)) {
    if (capture.from() != fork.to() || !targets.contains(capture.to())) continue;
    const Man taken = man_on(board, capture.to());
    std::optional<Man> other;
    for (const Square square : targets - taken.square) {
      const Man man = man_on(board, square);
      const bool is_in_danger = value(man.role) > value(board.role_on(fork.to())) || tactics::is_loose(board, square);
      if (is_in_danger && value(man.role) >= value(taken.role) - 4 && (!other || man.role > other->role)) other = man;
    }
    // A pawn counts as a prong only beside the king or the queen.
    if (!other || (std::min(other->role, taken.role) == Role::Pawn && other->role < Role::Queen)) continue;
    return other->role >= taken.role ? std::vector{*other, taken} : std::vector{taken, *other};
  }
  return {};
}

/// A man that cannot run or cannot take back, and the greater one behind it.
std::vector<Man> pinned(const Playout& play, std::size_t step) {
  const PlayedMove& move = play.ours[step];
  const Board& board = move.after.board();
  const auto captures = next_captures(play, step);
  for (const Role role : {Role::King, Role::Queen, Role::Rook}) {
    for (const Square behind : board.pieces(!play.us, role)) {
      for (const Square square : board.shields(behind, play.us) & board.pieces(!play.us)) {
        const Bitboard pinners = board.attackers(behind, board.occupied() - square) & board.attackers(square, play.us);
        const bool binds = role == Role::King || (pinners && value(board.role_on(pinners.first())) < value(role)) ||
                           tactics::is_loose(board, behind);
        if (!binds || value(board.role_on(square)) >= value(role)) continue;
        const bool falls = board.role_on(square) != Role::Pawn && move.reach().contains(square) &&
                           std::any_of(captures.begin(), captures.end(),
                                       [&](const PlayedMove& capture) { return capture.to() == square; });
        const bool cannot_take = !pinners.contains(move.to()) &&
                                 board.attackers(move.to(), !play.us).contains(square) &&
                                 tactics::exchange_value(move.before, move.move) < (move.victim ? 1 : 0);
        if (falls || cannot_take) return {man_on(board, square), man_on(board, behind)};
      }
    }
  }
  return {};
}

/// Those that a motif in three plies acts on.
std::vector<Man> men_of(std::string_view theme, const Playout& play, std::size_t step) {
  if (play.is_last(step)) return {};
  const PlayedMove& reply = play.theirs[step];
  const PlayedMove& next = play.ours[step + 1];
  if (theme == "attraction") return {{reply.role, reply.to()}};
  if (theme == "deflection") return {{reply.role, next.to()}};
  if (!next.victim) return {};
  const Man victim{*next.victim, reply.to() == next.to() ? reply.from() : next.to()};
  return theme == "skewer" ? std::vector{Man{reply.role, reply.from()}, victim} : std::vector{victim};
}

bool begins(std::string_view theme, const Playout& play, std::size_t step) {
  const auto motifs = tactics::motifs();
  const auto is_it = [&](const tactics::Motif& motif) { return motif.theme == theme; };
  return std::find_if(motifs.begin(), motifs.end(), is_it)->begins(play, step);
}

std::optional<Tactic> device_at(const Playout& play, std::size_t step) {
  const auto first_of = [&](std::initializer_list<std::string_view> themes) -> std::optional<Tactic> {
    for (const std::string_view theme : themes) {
      if (begins(theme, play, step)) return Tactic{theme, 2 * step, men_of(theme, play, step)};
    }
    return std::nullopt;
  };
  if (auto tactic = first_of({"doubleCheck", "discoveredCheck"})) return tactic;
  if (auto men = forked(play, step); !men.empty()) return Tactic{"fork", 2 * step, std::move(men)};
  if (auto tactic = first_of({"discoveredAttack", "skewer"})) return tactic;
  if (auto men = pinned(play, step); !men.empty()) return Tactic{"pin", 2 * step, std::move(men)};
  if (auto tactic =
          first_of({"trappedPiece", "capturingDefender", "attraction", "deflection", "interference", "xRayAttack"}))
    return tactic;
  return step == 0 ? first_of({"intermezzo"}) : std::nullopt;
}

Tactic mating_tactic(const Playout& play) {
  if (const tactics::MatePattern* pattern = tactics::named_mate(play)) return {pattern->theme};
  constexpr std::array<std::string_view, 5> kByLength{"mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5"};
  return {play.ours.size() <= kByLength.size() ? kByLength[play.ours.size() - 1] : "mate"};
}

}  // namespace

Tactic tactic_of(const History& history, const PlayedLine& line, int even_lead) {
  const Playout play({history, line.moves});
  if (line.mates()) return mating_tactic(play);

  const PlayedMove& first = play.ours[0];
  const int gain = play.lead(line.end()) - even_lead;
  const int owed = even_lead - play.lead(line.start);
  const int taken_outright = first.victim ? tactics::exchange_value(first.before, first.move) - owed : 0;
  if (taken_outright > 0 && 5 * taken_outright >= 3 * gain)
    return {begins("hangingPiece", play, 0) ? "hangingPiece" : first.move.promotion() ? "promotion" : "", 0, {}, true};

  constexpr std::size_t kMostSteps = 3;
  for (std::size_t step = 0; step < std::min(play.ours.size(), kMostSteps); ++step) {
    if (auto tactic = device_at(play, step)) return *tactic;
  }
  for (std::size_t step = 0; step < play.ours.size(); ++step) {
    if (play.ours[step].move.promotion()) return {"promotion", 2 * step};
  }
  if (begins("hangingPiece", play, 0)) return {"hangingPiece"};
  return {begins("sacrifice", play, 0) ? "sacrifice" : ""};
}

std::optional<Man> chief_victim(const PlayedLine& line, int owed) {
  std::optional<Man> chief;
  int most = 0;
  Position position = line.start;
  for (std::size_t ply = 0; ply < line.moves.size(); position.play(line.moves[ply++])) {
    const Move move = line.moves[ply];
    const auto victim = position.victim(move);
    if (ply % 2 == 1 || !victim) continue;
    // A man that is traded at once is not what is won.
    const bool is_taken_back = ply + 1 < line.moves.size() && line.moves[ply + 1].to() == move.to();
    const bool takes_back =
        ply > 0 && line.moves[ply - 1].to() == move.to() && line.after(ply - 1).victim(line.moves[ply - 1]);
    const int worth = value(*victim) - (ply == 0 ? owed : 0) -
                      (is_taken_back ? value(position.board().role_on(move.from())) : 0) -
                      (takes_back ? value(*line.after(ply - 1).victim(line.moves[ply - 1])) : 0);
    if (chief && worth <= most) continue;
    Square home = move.victim_square();
    for (std::size_t earlier = ply; earlier >= 2; earlier -= 2) {
      if (line.moves[earlier - 1].destination() == home) home = line.moves[earlier - 1].from();
    }
    if (!line.start.board().pieces(!line.start.turn()).contains(home)) continue;  // a rook that has castled
    chief = man_on(line.start.board(), home);
    most = worth;
  }
  return chief;
}

}  // namespace blindspot::explain
