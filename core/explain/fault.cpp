#include "core/explain/fault.hpp"

#include <algorithm>
#include <optional>

#include "core/analysis/search.hpp"
#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {
namespace {

bool guards(const Board& board, Square guard, Square square) {
  return attacks(*board.at(guard), guard, board.occupied()).contains(square);
}

/// Whether the refutation would have worked as well had the player passed.
bool was_threatened(const History& history, const PlayedLine& refutation, const Searcher& searcher) {
  if (history.current().in_check()) return false;
  History passed = history;
  passed.play(Move());
  const Position& position = passed.current();
  const Move first = refutation.moves[0];
  if (!is_legal(position, first)) return false;
  if (is_checkmate(position.after(first))) return true;
  if (refutation.mates() && refutation.moves.size() == 1) return false;

  constexpr int kDepth = 8;
  const auto line = searcher.best_line(passed, kDepth, {first});
  if (!line || refutation.mates()) return line && line->score.mates();
  const Color them = position.turn();
  const PlayedLine threat =
      play_out(passed, *line, {.even_lead = material_lead(position, them), .is_shown = false}, searcher);
  const int threatened = material_lead(threat.end(), them) - material_lead(position, them);
  const int won = material_lead(refutation.end(), them) - material_lead(refutation.start, them);
  const auto victim = chief_victim(refutation);
  const auto intended = chief_victim(threat);
  return threatened > 0 && 2 * threatened >= won && victim && intended && victim->square == intended->square;
}

}  // namespace

std::optional<Fault> lost_defender(const Position& before, Move played, Man man) {
  const Board after = before.after(played).board();
  if (man.square == played.destination() || !before.board().occupied().contains(man.square)) return std::nullopt;
  if (guards(before.board(), played.from(), man.square) && !guards(after, played.destination(), man.square))
    return Fault{Fault::Kind::MovesDefender, man};
  for (const Square guard : before.board().attackers(man.square, before.turn()) - played.from()) {
    if (between(guard, man.square).contains(played.destination())) return Fault{Fault::Kind::BlocksDefender, man};
  }
  return std::nullopt;
}

Fault fault_of(const History& history, Move played, Move better, const PlayedLine& refutation, const Tactic& tactic,
               const Searcher& searcher) {
  using Kind = Fault::Kind;
  const Position& before = history.current();
  const Position& after = refutation.start;
  const Move reply = refutation.moves[0];
  const Square arrival = played.destination();
  if (before.victim(played) && better.to() == played.to() && better.from() != played.from()) return {Kind::WrongPiece};

  const auto victim = refutation.mates() ? std::nullopt : chief_victim(refutation);
  const auto takes = [&](Square square) { return after.victim(reply) && reply.victim_square() == square; };
  if (takes(arrival) && tactics::exchange_value(before, played) < 0 && !refutation.mates())
    return {before.victim(played) ? Kind::Miscounts : Kind::PutsEnPrise, Man{after.board().role_on(arrival), arrival}};

  const bool stood_there = victim && before.board().pieces(before.turn()).contains(victim->square);
  const bool is_taken_at_once = stood_there && takes(victim->square) && tactic.is_plain_capture;
  // The taker may have been blocked or pinned until now.
  const bool could_take = before.in_check() || is_legal(before.after(Move()), reply);
  if (is_taken_at_once && could_take && tactics::capture_gain(before.board(), victim->square, after.turn()) > 0)
    return {Kind::LeavesAttacked, victim};
  if (const auto fault = is_taken_at_once ? lost_defender(before, played, *victim) : std::nullopt) return *fault;
  if (between(reply.from(), reply.to()).contains(played.from()) && !reply.is_castling() && reply.to() != arrival)
    return {Kind::OpensLine};
  if ((stood_there || !victim) && !takes(arrival) && was_threatened(history, refutation, searcher))
    return {Kind::IgnoresThreat, victim};

  const bool was_guarded = reply.to() != arrival && guards(before.board(), played.from(), reply.to());
  if (was_guarded && !guards(after.board(), arrival, reply.to()) && !after.board().attackers(reply.to(), before.turn()))
    return {Kind::LeavesSquare};
  // Only if it is taken where it stands.
  const auto falls_there = [&](Move move) { return move.to() == victim->square; };
  if (stood_there && std::any_of(refutation.moves.begin(), refutation.moves.end(), falls_there))
    return lost_defender(before, played, *victim).value_or(Fault());
  return {};
}

std::optional<Move> plain_threat(const Position& position) {
  if (position.in_check()) return std::nullopt;
  const Position passed = position.after(Move());
  std::optional<Move> threat;
  int most = 0;
  for (const Move move : legal_moves(passed)) {
    if (is_checkmate(passed.after(move))) return move;
    if (const int gain = tactics::exchange_value(passed, move); gain > most) {
      threat = move;
      most = gain;
    }
  }
  return threat;
}

}  // namespace blindspot::explain
