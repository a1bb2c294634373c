#include "core/tactics/threats.hpp"

#include <algorithm>

#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::tactics {
namespace {

void find_captures(const Board& board, const Tactics& tactics, Color side, Threats& threats) {
  const Control& own = tactics.control(side);
  const Control& enemy = tactics.control(!side);
  for (const Square target : own.all() & (board.pieces(!side) - board.pieces(Role::King))) {
    const Role victim = board.role_on(target);
    // Often the attacker is worth more than the victim and its guard together, which settles it at once.
    if (enemy.all().contains(target) && value(*own.cheapest(target)) > value(victim) + value(*enemy.cheapest(target)))
      continue;
    const int gain = capture_gain(board, target, side);
    if (gain == 0 || (own.cheapest(target) == Role::King && enemy.all().contains(target))) continue;
    threats.winnable |= target;
    if (gain > threats.best_gain) {
      threats.best_gain = gain;
      threats.best_target = target;
    }
  }
}

/// The enemy pieces that would be in real danger if a piece of this role attacked them.
Bitboard worthwhile_targets(const Board& board, const Tactics& tactics, Piece attacker) {
  Bitboard targets = board.pieces(!attacker.color) - tactics.control(!attacker.color).all();
  for (const Role role : kRoles) {
    if (value(role) > value(attacker.role)) targets |= board.pieces(!attacker.color, role);
  }
  return targets - board.pieces(Role::Pawn);
}

void find_checks_and_forks(const Position& position, const Tactics& tactics, Color side, Threats& threats) {
  const Board& board = position.board();
  const Square king = board.king(!side);
  const Bitboard flights = king_attacks(king) - board.pieces(!side) - tactics.control(side).all();
  // The side that is not to move is imagined to move again, which a check rules out.
  const bool may_mate = flights.count() <= 3 && (side == position.turn() || !position.in_check());
  for (const Role role : {Role::Knight, Role::Bishop, Role::Rook, Role::Queen}) {
    const Piece piece{side, role};
    const Bitboard reach = tactics.control(side).by(role) - board.pieces(side);
    if (!reach) continue;
    const Bitboard checks = reach & attacks(piece, king, board.occupied());
    const Bitboard safe = tactics.safe_for(side, role);
    const Bitboard targets = worthwhile_targets(board, tactics, piece);
    threats.safe_checks += (checks & safe).count();
    for (const Square to : (role == Role::Knight ? reach : checks) & safe) {
      threats.fork = threats.fork || (attacks(piece, to, board.occupied()) & targets).several();
    }
    const Control& enemy = tactics.control(!side);
    for (const Square to : may_mate ? checks&(~enemy.all() | (enemy.by(Role::King) - enemy.twice())) : Bitboard()) {
      if (flights - to - attacks(piece, to, board.occupied() - king)) continue;
      const Position mover = side == position.turn() ? position : position.after(Move());
      for (const Square from : attacks(piece, to, board.occupied()) & board.pieces(side, role)) {
        const Move move(from, to);
        threats.mate_in_one =
            threats.mate_in_one || (mover.keeps_king_safe(move) && !has_legal_move(mover.after(move)));
      }
    }
  }
  const Bitboard pushes = board.pieces(side, Role::Pawn).ahead(side) - board.occupied();
  const Bitboard pieces = board.pieces(!side) - board.pieces(Role::Pawn);
  for (const Square to :
       pushes& pawn_attacks(!side, pieces) & (tactics.control(side).all() | ~tactics.control(!side).all())) {
    threats.fork = threats.fork || (pawn_attacks(side, to) & pieces).several();
  }
}

int search_captures(const Position& position, int plies_left, int alpha, int beta) {
  const Board& board = position.board();
  const int standing = board.material(position.turn()) - board.material(!position.turn());
  if (plies_left == 0) return standing;
  // Evasions are worth their time only near the root; further on, a side in check may stand still.
  constexpr int kMated = -50;
  const bool must_move = plies_left >= 4 && position.in_check();
  int best = must_move ? kMated : standing;
  if (best >= beta) return best;
  auto moves = legal_moves(position, ~Bitboard(), must_move ? ~Bitboard() : board.pieces(!position.turn()));
  const auto prize = [&](Move move) { return position.victim(move) ? value(*position.victim(move)) : 0; };
  std::sort(moves.begin(), moves.end(), [&](Move a, Move b) { return prize(a) > prize(b); });
  for (const Move move : moves) {
    alpha = std::max(alpha, best);
    if (!must_move && standing + prize(move) <= alpha) break;
    if (!must_move && exchange_value(position, move) < 0) continue;
    best = std::max(best, -search_captures(position.after(move), plies_left - 1, -beta, -alpha));
    if (best >= beta) break;
  }
  return best;
}

}  // namespace

Tactics::Tactics(const Position& position)
    : controls{Control(position.board(), Color::White), Control(position.board(), Color::Black)} {
  for (const Color side : kColors) {
    find_captures(position.board(), *this, side, threats[side]);
    find_checks_and_forks(position, *this, side, threats[side]);
  }
}

int settled_gain(const Position& position) {
  const int standing = position.board().material(position.turn()) - position.board().material(!position.turn());
  return search_captures(position, 5, -100, 100) - standing;
}

}  // namespace blindspot::tactics
