#include "core/explain/ideas/defence.hpp"

#include <optional>
#include <vector>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/playout.hpp"

namespace blindspot::explain {
namespace {

Idea rescue_in(const Continuation& line, Man man) {
  const PlayedMove& first = line.first();
  for (const Man other : hanging_men(first.after)) {
    if (first.reach().contains(other.square) && value(other.role) > value(man.role))
      return {IdeaId::RescueWithTempo, {man, other}};
  }
  return {IdeaId::Rescue, {man}};
}

/// Whether the opponent could make the move without loss before, and cannot now.
bool is_prevented(const PlayedMove& first, Move move) {
  const Position passed = first.before.after(Move());
  const bool was_safe = is_legal(passed, move) && tactics::exchange_value(passed, move) >= 0;
  return was_safe && !first.checks && (!is_legal(first.after, move) || tactics::exchange_value(first.after, move) < 0);
}

}  // namespace

std::optional<Danger> plain_danger(const Position& position) {
  if (position.in_check()) return std::nullopt;
  const Position passed = position.after(Move());
  if (const auto mate = mating_move(passed)) return Danger{*mate, true};
  const std::vector<Man> men = hanging_men(position);
  if (men.empty()) return std::nullopt;
  const auto captures = legal_moves(passed, ~Bitboard(), men[0].square);
  const auto gains_less = [&](Move a, Move b) {
    return tactics::exchange_value(passed, a) < tactics::exchange_value(passed, b);
  };
  return Danger{*std::max_element(captures.begin(), captures.end(), gains_less), false, men[0]};
}

std::optional<Idea> defence_in(const Continuation& line, const Danger& danger) {
  const PlayedMove& first = line.first();
  const Board& board = line.start().board();
  const Square target = danger.move.to();
  if (line.start().in_check() || !board.pieces(!line.us()).contains(danger.move.from())) return std::nullopt;
  if (danger.mates && !line.score.is_mated()) return Idea{IdeaId::StopsMate};
  const bool saves_it = danger.at_stake && danger.is_threatened && first.from() == danger.at_stake->square &&
                        !first.victim && tactics::exchange_value(first.before, first.move) == 0 &&
                        line.follow(first.to(), 1, 3);
  if (saves_it) return rescue_in(line, *danger.at_stake);
  if (first.to() == danger.move.from() && first.victim && board.pieces(line.us()).contains(target))
    return Idea{IdeaId::TakesAttacker, {man_on(board, first.to())}};
  if (danger.traps_it && danger.at_stake && !first.victim &&
      reach_of(board, danger.at_stake->square).contains(first.from()))
    return Idea{IdeaId::WayBack, {*danger.at_stake}};
  const bool holds_a_man = board.pieces(line.us()).contains(target) && first.from() != target;
  if (holds_a_man && between(danger.move.from(), target).contains(first.to()))
    return Idea{IdeaId::Block, {man_on(board, target)}};
  const bool adds_a_guard =
      first.after.board().attackers(target, line.us()).count() > board.attackers(target, line.us()).count();
  if (first.victim || first.from() == target || danger.move.is_castling()) return std::nullopt;
  if (holds_a_man) return adds_a_guard ? std::optional(Idea{IdeaId::Guard, {man_on(board, target)}}) : std::nullopt;
  if (!is_prevented(first, danger.move)) return std::nullopt;
  if (first.to() == target) return Idea{IdeaId::Forestalling};
  if (adds_a_guard) return Idea{.id = IdeaId::Guard, .squares = {target}};
  return Idea{IdeaId::Prevention, {man_on(board, danger.move.from())}, {target}};
}

std::optional<Idea> modest_aim_of(const Continuation& line) {
  const PlayedMove& first = line.first();
  const Board& before = first.before.board();
  const Board& after = first.after.board();
  if (first.victim)
    return Idea{line.gain_by_trades() > 0 ? IdeaId::Capture : IdeaId::Trade,
                {{*first.victim, first.move.victim_square()}}};
  if (first.before.in_check() || first.checks) return std::nullopt;
  for (const Square square : officers(before, line.us()) - first.from()) {
    const auto behind = after.at(square) ? pinned_to(before, square) : std::nullopt;
    if (behind && !pinned_to(after, square)) return Idea{IdeaId::Unpin, {man_on(before, square)}};
  }
  const Bitboard new_reach = first.reach() - reach_of(before, first.from());
  std::optional<Man> target;
  for (const Square square : new_reach& after.pieces(!line.us())) {
    const Man man = man_on(after, square);
    const bool is_felt = value(man.role) >= value(first.role) || tactics::is_loose(after, square) ||
                         (after.attackers(square, line.us()).several() &&
                          !(pawn_attacks(line.us(), square) & after.pieces(!line.us(), Role::Pawn)));
    if (is_felt && (!target || man.role > target->role)) target = man;
  }
  if (target) return Idea{IdeaId::Attack, {*target}};
  for (const Square square : (new_reach & after.pieces(line.us())) - after.pieces(Role::King)) {
    const int attackers = after.attackers(square, !line.us()).count();
    const Bitboard guards = before.attackers(square, line.us());
    if (attackers > 0 && attackers >= guards.count() && !(guards & before.pieces(Role::Pawn)))
      return Idea{IdeaId::Guard, {man_on(after, square)}};
  }
  const Square king = before.king(line.us());
  const Bitboard before_king = king_attacks(king) - Bitboard(king.rank());
  const bool was_shut_in = rank_for(line.us(), king) == 1 && !(before_king - before.pieces(line.us(), Role::Pawn));
  if (was_shut_in && before_king.contains(first.from()) && (before.pieces(!line.us()) & before.straight_sliders()))
    return Idea{IdeaId::Air};
  return std::nullopt;
}

}  // namespace blindspot::explain
