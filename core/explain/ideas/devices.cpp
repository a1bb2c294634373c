// The tactics that have a name.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/tactic.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain::detect {
namespace {

struct NamedDevice {
  std::string_view theme;
  IdeaId id;
  std::size_t men;      ///< that its sentence needs
  bool may_come_later;  ///< the others explain nothing in the midst of a line
};

constexpr auto kDevices = std::to_array<NamedDevice>({
    {"fork", IdeaId::Fork, 2, true},
    {"skewer", IdeaId::Skewer, 2, true},
    {"pin", IdeaId::Pin, 2, true},
    {"doubleCheck", IdeaId::DoubleCheck, 0, true},
    {"discoveredCheck", IdeaId::DiscoveredCheck, 0, true},
    {"discoveredAttack", IdeaId::DiscoveredAttack, 1, true},
    {"capturingDefender", IdeaId::RemovedDefender, 1, false},
    {"attraction", IdeaId::Attraction, 1, false},
    {"deflection", IdeaId::Deflection, 1, false},
    {"interference", IdeaId::Interference, 1, false},
});

/// A defender that has to take back is overloaded. One that is checked or chased is only drawn away.
Idea deflection_in(const Continuation& line) {
  const PlayedMove& reply = line.moves[1];
  const PlayedMove& next = line.moves[2];
  const bool is_overloaded = line.first().victim && line.is_taken_at_once(0);
  Idea idea{is_overloaded ? IdeaId::Overloading : IdeaId::Deflection, {{reply.role, reply.from()}}, {next.to()}};
  if (next.victim) idea.men.push_back({*next.victim, next.move.victim_square()});
  return idea;
}

/// A device that comes later is worth a name if it wins a piece, or forks the king at the next move.
bool is_plain_to_see(const Continuation& line) {
  const auto victim = line.outcome.victim;
  const Tactic& tactic = line.outcome.tactic;
  return (victim && victim->role != Role::Pawn) || (tactic.ply == 2 && line.moves[2].checks);
}

Offer device_of(const Continuation& line) {
  const Tactic& tactic = line.outcome.tactic;
  const auto is_it = [&](const NamedDevice& device) { return device.theme == tactic.theme; };
  const auto device = std::find_if(kDevices.begin(), kDevices.end(), is_it);
  if (line.outcome.kind != Outcome::Kind::Material || device == kDevices.end() || tactic.men.size() < device->men ||
      (tactic.ply > 0 && (!device->may_come_later || !is_plain_to_see(line))))
    return std::nullopt;
  const PlayedMove* harvest = line.at(tactic.ply + 2);
  const bool only_trades = harvest != nullptr && harvest->victim && harvest->from() == line.moves[tactic.ply].to() &&
                           tactics::exchange_value(harvest->before, harvest->move) == 0 &&
                           line.is_taken_at_once(tactic.ply + 2);
  if (device->id == IdeaId::Fork && only_trades) return std::nullopt;
  Idea idea{.id = device->id, .men = tactic.men, .ply = tactic.ply};
  if (idea.id == IdeaId::Deflection) idea = deflection_in(line);
  if (idea.id == IdeaId::Pin &&
      line.after(idea.ply).board().shields(idea.men[1].square, line.us()).contains(idea.men[0].square))
    idea.id = IdeaId::PinnedPiece;
  return by_gain(std::move(idea), line);
}

/// Whether the man that stands on the square after `plies` is lost, or is kept only at a price.
bool costs_dearly(const Continuation& line, Square square, std::size_t plies) {
  constexpr int kWorthAPiece = 150;  // centipawns, less what a piece gets for itself as it goes
  constexpr std::size_t kWhile = 7;  // plies
  const bool falls = !line.follow(square, plies, plies + kWhile);
  const bool stays = line.follow(square, plies, plies + 2) == square;
  if (line.outcome.kind == Outcome::Kind::Material && line.outcome.gain > 1)
    return falls || (stays && line.after(plies).board().role_on(square) == Role::Queen);
  return (falls || stays) && line.score.clamped() >= kWorthAPiece;
}

}  // namespace

Offer removed_defender(const Continuation& line) {
  const PlayedMove& first = line.first();
  const PlayedMove* capture = line.at(2);
  if (line.outcome.kind != Outcome::Kind::Material || line.outcome.tactic.is_plain_capture || !first.victim ||
      !line.is_taken_at_once(0) || capture == nullptr || !capture->victim || capture->to() == first.to())
    return std::nullopt;
  const Board& board = first.before.board();
  const auto victim = line.outcome.victim;
  if (!victim || victim->square != capture->to() || !reach_of(board, first.to()).contains(victim->square) ||
      tactics::capture_gain(board, victim->square, line.us()) > 0 || first.path().contains(victim->square) ||
      capture->path().contains(first.from()))
    return std::nullopt;
  return by_gain({IdeaId::RemovedDefender, {*victim}}, line);
}

Offer first_device(const Continuation& line) { return line.outcome.tactic.ply == 0 ? device_of(line) : std::nullopt; }

Offer later_device(const Continuation& line) { return line.outcome.tactic.ply > 0 ? device_of(line) : std::nullopt; }

Offer trapped_piece(const Continuation& line) {
  for (const std::size_t ply : line.shown_plies(5)) {
    const PlayedMove& move = line.moves[ply];
    const Board& board = move.after.board();
    if (!line.stands(ply)) continue;
    for (const Square square : officers(board, !line.us())) {
      const bool could_be_taken = tactics::capture_gain(move.before.board(), square, line.us()) > 0;
      if (could_be_taken || !has_no_retreat(move.after, square) || !costs_dearly(line, square, ply + 1)) continue;
      const auto behind = pinned_to(board, square);
      if (behind && behind->role == Role::King) continue;
      Proposal proposal = by_first_move({.id = IdeaId::TrappedPiece, .men = {man_on(board, square)}, .ply = ply}, line);
      // It falls beyond the end of the line that is shown, for a pawn or two at most.
      if (!line.follow(square, ply + 1, line.moves.size())) proposal.trial.pawns = std::max(proposal.trial.pawns, 2);
      return proposal;
    }
  }
  return std::nullopt;
}

Offer cornered_piece(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (line.outcome.kind != Outcome::Kind::Material || line.outcome.gain < 2 || first.checks || !line.stands(0))
    return std::nullopt;
  for (const Man man : hanging_men(first.after)) {
    const auto moves = legal_moves(first.after, man.square, ~Bitboard());
    const auto safe = std::count_if(moves.begin(), moves.end(),
                                    [&](Move move) { return tactics::exchange_value(first.after, move) >= 0; });
    const bool is_lost =
        !line.follow(man.square, 1, line.outcome.line.moves.size()) && value(man.role) > value(first.role);
    // If it has a safe square, the line must show that it is caught there too.
    const PlayedMove* flight = line.at(1);
    const bool flees =
        flight != nullptr && flight->from() == man.square && tactics::exchange_value(first.after, flight->move) >= 0;
    if (first.reach().contains(man.square) && safe <= 2 && (safe == 0 || flees) && is_lost &&
        !pinned_to(first.after.board(), man.square))
      return by_first_move({IdeaId::TrappedPiece, {man}}, line);
  }
  return std::nullopt;
}

Offer chased_defender(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& board = first.after.board();
  if (line.outcome.kind != Outcome::Kind::Material || first.checks || !line.stands(0)) return std::nullopt;
  for (const Man defender : hanging_men(first.after)) {
    if (!first.reach().contains(defender.square) || defender.role == Role::Pawn) continue;
    Board without = board;
    without.clear(defender.square);
    for (const Square square :
         reach_of(board, defender.square) & (board.pieces(!line.us()) - board.pieces(Role::King))) {
      const bool needs_it = tactics::capture_gain(board, square, line.us()) <= 0 &&
                            tactics::capture_gain(without, square, line.us()) >= line.outcome.gain;
      if (needs_it && (!line.follow(square, 1, 5) || !line.follow(defender.square, 1, 3)))
        return by_first_move(between(first.to(), square).contains(defender.square)
                                 ? Idea{IdeaId::Skewer, {defender, man_on(board, square)}}
                                 : Idea{IdeaId::ChasedDefender, {man_on(board, square)}},
                             line);
    }
  }
  return std::nullopt;
}

Offer pin(const Continuation& line) {
  for (const std::size_t ply : line.shown_plies(3)) {
    const PlayedMove& move = line.moves[ply];
    const Board& board = move.after.board();
    if (move.checks || !line.stands(ply)) continue;
    for (const Square square : move.reach() & officers(board, !line.us())) {
      const auto behind = pinned_to(board, square);
      const bool is_in_danger = tactics::capture_gain(board, square, line.us()) > 0;
      const bool is_new = !pinned_to(move.before.board(), square);
      // A pin that threatens nothing is an idea only as the first move, and against the king or the queen.
      if (!behind || (is_in_danger ? !costs_dearly(line, square, ply + 1) && ply > 0
                                   : ply > 0 || !is_new || behind->role < Role::Queen))
        continue;
      const IdeaId id = is_new ? IdeaId::Pin : IdeaId::PinnedPiece;
      return by_first_move({.id = id, .men = {man_on(board, square), *behind}, .ply = ply}, line);
    }
  }
  return std::nullopt;
}

Offer in_between_move(const Continuation& line) {
  const auto last = last_move_of(line.history);
  const PlayedMove* later = line.at(2);
  const PlayedMove& first = line.first();
  if (!last || !last->victim || later == nullptr || !later->victim || later->to() != last->to() ||
      first.to() == last->to() || !is_legal(line.start(), later->move) || line.moves[1].to() == last->to())
    return std::nullopt;
  if (!first.checks && !first.victim && hanging_men(first.after).size() < 2) return std::nullopt;
  return by_first_move({.id = IdeaId::InBetweenMove, .squares = {last->to()}}, line);
}

}  // namespace blindspot::explain::detect
