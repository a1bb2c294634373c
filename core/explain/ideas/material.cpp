// What is taken, and why it cannot be saved.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/detectors.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/spoils.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain::detect {
namespace {

Man victim_of(const PlayedMove& capture) { return {*capture.victim, capture.move.victim_square()}; }

/// Says why the man cannot be saved, where that is not plain at a glance.
Idea way_of_capture(const PlayedMove& capture) {
  const Board& board = capture.after.board();
  const Man victim = victim_of(capture);
  const Bitboard defenders = board.attackers(capture.to(), capture.after.turn());
  const bool is_no_trade = value(capture.role) > value(victim.role);
  if (is_no_trade && defenders && !defenders.several()) {
    const auto behind = pinned_to(board, defenders.first());
    if (behind && behind->role >= Role::Queen && tactics::exchange_value(capture.before, capture.move) <= 0)
      return {IdeaId::PinnedDefender, {victim, man_on(board, defenders.first())}};
  }
  const bool has_support = capture.before.board().attackers(capture.to(), capture.before.turn()).several();
  if (value(capture.role) >= value(victim.role) && has_support && defenders - board.pieces(Role::King))
    return {IdeaId::Outnumbered, {victim}};
  return {victim.role == Role::Pawn ? IdeaId::LoosePawn : IdeaId::HangingPiece, {victim}};
}

/// The capture that brings in the line's chief gain.
Offer late_gain(const Continuation& line) {
  const auto victim = line.outcome.victim;
  if (!victim) return std::nullopt;
  std::size_t ply = 0;
  while (ply < line.moves.size() && line.follow(victim->square, 0, ply + 1)) ++ply;
  constexpr std::size_t kLatest = 6;
  constexpr int kBorneOut = 150;  // centipawns
  if (ply >= line.outcome.line.moves.size() || ply > kLatest) return std::nullopt;
  // A sacrifice that the other side may well decline to make wins nothing.
  const PlayedMove* before = ply > 0 ? &line.moves[ply - 1] : nullptr;
  const bool is_offered = before != nullptr && before->victim && before->to() == line.moves[ply].to() &&
                          tactics::capture_gain(before->before.board(), before->from(), line.us()) <= 0;
  if (is_offered && victim->role != Role::Pawn && line.score.clamped() < kBorneOut) return std::nullopt;

  Proposal proposal = by_gain({.id = IdeaId::Combination, .men = {*victim}, .ply = ply}, line);
  proposal.idea.is_gain_open = false;  // the sentence names the capture
  // Where this capture only evens a trade, the gain that is told came by another one.
  const auto& gain = proposal.idea.gain;
  const auto is_won = [&](Role role) { return std::count(gain->won.begin(), gain->won.end(), role) > 0; };
  if (!gain || is_won(victim->role)) return proposal;
  for (const std::size_t earlier : line.our_plies(ply)) {
    const auto taken = line.moves[earlier].victim;
    if (earlier > 0 && taken && value(*taken) > value(victim->role) && is_won(*taken)) proposal.idea.ply = earlier;
  }
  return proposal;
}

/// A pawn that falls late, and not by checks and captures alone.
bool is_incidental(const Continuation& line) {
  const std::vector<std::size_t> plies = line.our_plies(line.outcome.collected);
  const auto is_forcing = [&](std::size_t ply) { return line.moves[ply].checks || line.moves[ply].victim; };
  return line.outcome.gain == 1 && line.outcome.collected > 6 && !std::all_of(plies.begin(), plies.end(), is_forcing);
}

}  // namespace

Offer free_material(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (!first.victim) return std::nullopt;
  Idea idea = way_of_capture(first);
  const Outcome& outcome = line.outcome;
  // A piece that is simply taken is a plainer reason than a long mate, or than all that follows from it.
  const auto last = last_move_of(line.history);
  const bool takes_back = last && last->victim && last->to() == first.to();
  const int outright = tactics::exchange_value(first.before, first.move) - (takes_back ? value(*last->victim) : 0);
  const bool has_a_device = outcome.tactic.ply == 0 && !outcome.tactic.men.empty();
  const bool is_kept = outcome.kind == Outcome::Kind::Mate || (outcome.gain >= outright && !has_a_device);
  if (outright >= 2 && is_kept && !outcome.tactic.is_plain_capture && line.stands(0)) {
    idea.gain =
        spoils_of(takes_back ? last->before : line.start(), line.after(line.is_taken_at_once(0) ? 3 : 1), line.us());
    return Proposal{std::move(idea), {.is_decisive = true}};
  }
  const bool takes_at_once =
      outcome.tactic.is_plain_capture || (idea.id == IdeaId::PinnedDefender && outcome.collected == 1);
  if (outcome.kind != Outcome::Kind::Material || !takes_at_once) return std::nullopt;
  return by_gain(std::move(idea), line);
}

Offer poisoned_recapture(const Continuation& line) {
  const auto last = last_move_of(line.history);
  const PlayedMove& first = line.first();
  const bool takes_back = last && last->victim && last->to() == first.to();
  if (!line.if_taken_back || !line.if_taken_back->wins() || takes_back) return std::nullopt;
  const Outcome& punishment = *line.if_taken_back;
  const bool is_only_put_off = !line.follow(first.to(), 1, 4) && line.outcome.gain < value(*first.victim);
  if (is_only_put_off || (punishment.kind != Outcome::Kind::Mate && punishment.gain < value(*first.victim)))
    return std::nullopt;
  constexpr std::array<std::pair<std::string_view, IdeaId>, 5> kBackings{
      {{"fork", IdeaId::Fork},
       {"skewer", IdeaId::Skewer},
       {"pin", IdeaId::Pin},
       {"discoveredCheck", IdeaId::DiscoveredCheck},
       {"discoveredAttack", IdeaId::DiscoveredAttack}}};
  Idea idea{IdeaId::PoisonedRecapture, {victim_of(first)}};
  for (const auto& [theme, id] : kBackings) {
    if (punishment.tactic.theme == theme && punishment.tactic.ply == 0) idea.backing = id;
  }
  if (punishment.kind == Outcome::Kind::Mate) idea.backing = IdeaId::Mate;
  const auto lost = punishment.victim;
  if (lost && lost->role != Role::Pawn && punishment.collected <= 2 && lost->square != first.to())
    idea.men.push_back(*lost);
  Proposal proposal = by_first_move(std::move(idea), line);
  proposal.idea.gain = spoils_of(first.before, first.after, line.us());
  return proposal;
}

Offer recapture(const Continuation& line) {
  const auto last = last_move_of(line.history);
  if (line.outcome.kind != Outcome::Kind::TakesBack || line.first().to() != last->to()) return std::nullopt;
  return Proposal{{IdeaId::Recapture, {victim_of(line.first())}}, {.pawns = line.outcome.gain}};
}

Offer combination(const Continuation& line) {
  const Outcome& outcome = line.outcome;
  const bool fits = outcome.kind == Outcome::Kind::Material && !outcome.tactic.is_plain_capture;
  return fits && !is_incidental(line) ? late_gain(line) : std::nullopt;
}

Offer distant_pawn(const Continuation& line) {
  const Outcome& outcome = line.outcome;
  const bool fits = outcome.kind == Outcome::Kind::Material && !outcome.tactic.is_plain_capture;
  Offer offer = fits && is_incidental(line) ? late_gain(line) : std::nullopt;
  // So far off, it must be shown that the first move is what wins it.
  if (offer) offer->trial = forbidding(line.history, [&](Move move) { return move == line.first().move; });
  return offer;
}

Offer winning_exchange(const Continuation& line) {
  if (!takes_something(line) || line.outcome.wins()) return std::nullopt;
  const PlayedMove& first = line.first();
  const auto last = last_move_of(line.history);
  const bool takes_back = last && last->victim && last->to() == first.to();
  if (!takes_back && (!line.is_taken_at_once(0) || value(first.role) < value(*first.victim))) return std::nullopt;
  Proposal proposal = by_first_move({IdeaId::WinningExchange, {victim_of(first)}}, line);
  proposal.idea.net =
      spoils_of(takes_back ? last->before : line.start(), line.after(line.plies_of_trades()), line.us());
  return proposal;
}

Offer capture(const Continuation& line) {
  const PlayedMove& first = line.first();
  if (!takes_something(line) || winning_exchange(line)) return std::nullopt;
  if (line.outcome.kind == Outcome::Kind::Material && line.outcome.tactic.is_plain_capture)
    return by_first_move(way_of_capture(first), line);
  Proposal proposal =
      by_first_move({first.checks ? IdeaId::CaptureWithCheck : IdeaId::Capture, {victim_of(first)}}, line);
  proposal.idea.gain.reset();
  return proposal;
}

}  // namespace blindspot::explain::detect
