#include "core/features/move_description.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "core/features/category.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::features {
namespace {

auto gain_class(int pawns) { return bucket<1, 2, 4, 6>(pawns); }
auto balance_class(int pawns) { return bucket<-5, -2, -1, 0, 1, 2, 3, 5>(pawns); }

/// The squares in front of `square` on its own and the neighbouring files.
Bitboard front_span(Color side, Square square) {
  Bitboard span = (Bitboard(square) | Bitboard(square).beside()).ahead(side);
  for (int step = 0; step < 5; ++step) span |= span.ahead(side);
  return span;
}

class MoveDescriber {
 public:
  MoveDescriber(const tactics::PositionContext& context, Move move, learn::SparseRows& rows)
      : context_(context),
        move_(move),
        us_(context.us),
        from_(move.from()),
        to_(move.destination()),
        old_board_(context.position.board()),
        next_(context.position.after(move)),
        board_(next_.board()),
        before_(context.tactics),
        after_(next_),
        role_(old_board_.role_on(from_)),
        victim_(context.position.victim(move)),
        exchange_(tactics::exchange_value(context.position, move)),
        old_reach_(attacks({us_, role_}, from_, old_board_.occupied())),
        reach_(attacks({us_, board_.role_on(to_)}, to_, board_.occupied())),
        checkers_(next_.checkers()),
        out_(rows) {}

  int describe() {
    geometry();
    safety();
    checks();
    threats();
    contacts();
    lines();
    activity();
    kings();
    recent_moves();
    return out_.finish();
  }

 private:
  auto role() const { return category(role_); }
  auto safe() const { return category(exchange_ >= 0); }
  auto gives_check() const { return category(static_cast<bool>(checkers_)); }
  static int files(Square a, Square b) { return index(b.file()) - index(a.file()); }
  int ranks(Square a, Square b) const { return index(b.seen_by(us_).rank()) - index(a.seen_by(us_).rank()); }
  auto piece_kind() const { return within<0, 2>(role_ == Role::Pawn ? 0 : role_ == Role::King ? 2 : 1); }

  void geometry() {
    out_.add(role() * category(to_.seen_by(us_)));
    out_.add(role() * category(from_.seen_by(us_)));
    out_.add(role() * within<-1, 1>(files(from_, to_)) * within<-1, 1>(ranks(from_, to_)) *
             within<1, 5>(distance(from_, to_)));
    const int special = move_.is_castling() ? 0 : move_.is_en_passant() ? 1 : move_.promotion() == Role::Queen ? 2 : 3;
    out_.add_if(move_.is_castling() || move_.is_en_passant() || move_.promotion(), within<0, 3>(special));
    out_.add_if(context_.position.castling_rooks() != next_.castling_rooks() && !move_.is_castling(), role());
    out_.add_each(king_attacks(to_) & board_.occupied(), [&](Square near) {
      return piece_kind() * within<-1, 1>(files(to_, near)) * within<-1, 1>(ranks(to_, near)) *
             category(board_.pieces(us_).contains(near)) * category(board_.role_on(near));
    });
  }

  void safety() {
    const Bitboard contest = board_.attackers(to_, board_.occupied());
    out_.add(role() * category(victim_) * bucket<-2, 0, 1, 2, 4>(exchange_));
    out_.add(role() * category(after_.control(!us_).cheapest(to_)) * category(after_.control(us_).cheapest(to_)));
    out_.add_if(static_cast<bool>(contest & board_.pieces(!us_)),
                within<1, 3>((contest & board_.pieces(!us_)).count()) *
                    within<0, 3>((contest & board_.pieces(us_)).count()) * category(victim_.has_value()) *
                    category(role_ == Role::Pawn));
    // People overlook far attackers, and those that would capture backwards.
    out_.add_each(contest & board_.pieces(!us_), [&](Square enemy) {
      return category(board_.role_on(enemy)) * bucket<2, 3, 5>(distance(enemy, to_)) *
             within<-1, 1>(ranks(enemy, to_)) * safe();
    });
    out_.add(role() * category(before_.control(!us_).cheapest(from_)) *
             category(before_.control(us_).all().contains(from_)) *
             category(before_.threats[!us_].winnable.contains(from_)));

    const tactics::Threats& theirs = after_.threats[!us_];
    const int taken = victim_ ? value(*victim_) : 0;
    out_.add(gain_class(before_.threats[!us_].best_gain) * gain_class(theirs.best_gain) * gain_class(taken));
    out_.add_each(theirs.winnable - to_, [&](Square loose) {
      return category(board_.role_on(loose)) * category(after_.control(!us_).cheapest(loose)) *
             category(before_.threats[!us_].winnable.contains(loose)) *
             category(context_.newly_threatened.contains(loose));
    });
    out_.add_each(before_.threats[!us_].winnable - theirs.winnable, [&](Square saved) {
      return category(old_board_.role_on(saved)) * category(saved == from_) *
             category(context_.newly_threatened.contains(saved));
    });
    // One square's exchange tells the whole story unless something else is going on.
    const bool sharp = victim_ || checkers_ || (theirs.best_gain > 0 && after_.threats[us_].best_gain > 0);
    const int net = sharp ? taken - tactics::settled_gain(next_) : -theirs.best_gain;
    out_.add(balance_class(net) * within<-1, 1>(exchange_) * category(sharp));
    out_.add_if(victim_.has_value(),
                category(victim_) * within<-1, 1>(exchange_) * bucket<-2, 0, 1, 3>(context_.material_lead()));
  }

  void checks() {
    const int replies = checkers_ ? static_cast<int>(legal_moves(next_).size()) : 0;
    out_.add_if(static_cast<bool>(checkers_),
                role() * safe() * within<0, 4>(replies) * category(static_cast<bool>(checkers_ - to_)));
    const tactics::Threats& theirs = after_.threats[!us_];
    const tactics::Threats& were = before_.threats[!us_];
    out_.add(category(were.mate_in_one) * category(theirs.mate_in_one) * category(were.fork) * category(theirs.fork) *
             within<0, 2>(were.safe_checks) * within<0, 2>(theirs.safe_checks));
    const tactics::Threats& ours = after_.threats[us_];
    out_.add(category(ours.mate_in_one) * category(ours.fork) * category(before_.threats[us_].fork) *
             within<-1, 2>(ours.safe_checks - before_.threats[us_].safe_checks) * safe());
    const Square king = board_.king(!us_);
    const Bitboard flights = king_attacks(king) - board_.pieces(!us_) - after_.control(us_).all();
    const Bitboard old_flights = king_attacks(king) - old_board_.pieces(!us_) - before_.control(us_).all();
    out_.add_if(checkers_ || flights != old_flights || (!flights && !has_legal_move(next_)),
                within<0, 4>(flights.count()) * within<-2, 1>(flights.count() - old_flights.count()) * gives_check() *
                    category(!flights && !has_legal_move(next_)));
  }

  void threats() {
    const tactics::Threats& ours = after_.threats[us_];
    const Bitboard fresh = ours.winnable - before_.threats[us_].winnable;
    out_.add(gain_class(ours.best_gain) * gain_class(before_.threats[us_].best_gain) * safe() * gives_check());
    out_.add_if(static_cast<bool>(fresh), role() * within<1, 3>(fresh.count()) * safe() * gives_check());
    out_.add_each(fresh, [&](Square target) {
      const Role hunted = board_.role_on(target);
      const Bitboard escapes = attacks({!us_, hunted}, target, board_.occupied()) - board_.pieces(!us_);
      return category(hunted) * category(reach_.contains(target)) * safe() *
             within<0, 2>((escapes & after_.safe_for(!us_, hunted)).count());
    });
  }

  void contacts() {
    const auto defended = [](const tactics::Tactics& tactics, Color side, Square square) {
      return category(tactics.control(side).all().contains(square));
    };
    out_.add_each(reach_ & board_.pieces(!us_), [&](Square enemy) {
      return role() * category(board_.role_on(enemy)) * defended(after_, !us_, enemy) *
             category(old_reach_.contains(enemy)) * category(after_.control(us_).twice().contains(enemy));
    });
    out_.add_each((reach_ - old_reach_) & board_.pieces(us_), [&](Square ally) {
      return role() * category(board_.role_on(ally)) * defended(after_, !us_, ally) * defended(before_, us_, ally);
    });
    out_.add_each((old_reach_ - reach_) & old_board_.pieces(us_), [&](Square ally) {
      return role() * category(old_board_.role_on(ally)) * defended(after_, !us_, ally) * defended(after_, us_, ally);
    });
    out_.add_each((old_reach_ - reach_ - to_) & old_board_.pieces(!us_), [&](Square enemy) {
      return role() * category(old_board_.role_on(enemy)) * category(before_.threats[us_].winnable.contains(enemy));
    });
  }

  /// Pins, skewers, batteries, blocks and discoveries: for each slider aimed at a square, what stands behind it.
  void behind(const Board& board, Square middle) {
    const Bitboard diagonals = bishop_attacks(middle, board.occupied());
    const Bitboard straights = rook_attacks(middle, board.occupied());
    out_.add_each((diagonals & board.diagonal_sliders()) | (straights & board.straight_sliders()), [&](Square slider) {
      const Bitboard beyond = diagonals.contains(slider) ? diagonals & bishop_attacks(slider, board.occupied() - middle)
                                                         : straights & rook_attacks(slider, board.occupied() - middle);
      const Bitboard far = beyond & board.occupied();
      return category(board.pieces(us_).contains(slider)) * within<2, 4>(index(board.role_on(slider))) *
             category(far ? std::optional(board.role_on(far.first())) : std::nullopt) *
             category(static_cast<bool>(far & board.pieces(us_))) * category(role_ == Role::Pawn);
    });
  }

  void lines() {
    behind(old_board_, from_);
    behind(board_, to_);
    const Bitboard screens = reach_ & board_.occupied();
    const Bitboard x_rayed = attacks({us_, board_.role_on(to_)}, to_, board_.occupied() - screens) - reach_;
    out_.add_each(x_rayed & (board_.pieces(!us_) - board_.pieces(Role::Pawn)), [&](Square target) {
      const Square screen = (between(to_, target) & screens).first();
      return within<2, 4>(index(role_)) * within<1, 5>(index(board_.role_on(target))) *
             category(board_.role_on(screen)) * category(board_.pieces(us_).contains(screen));
    });
  }

  void activity() {
    const auto mobility = [&](Bitboard reach, const tactics::Tactics& tactics) {
      return bucket<1, 2, 4, 6, 9>(((reach - board_.pieces(us_)) & tactics.safe_for(us_, role_)).count());
    };
    out_.add(role() * mobility(old_reach_, before_) * mobility(reach_, after_));
    const Bitboard our_pawns = board_.pieces(us_, Role::Pawn) - to_;
    const Bitboard their_pawns = board_.pieces(!us_, Role::Pawn);
    const auto file_state = [&](Square square) {
      const Bitboard file(square.file());
      return category(static_cast<bool>(file & our_pawns)) * category(static_cast<bool>(file & their_pawns));
    };
    const Bitboard ahead = front_span(us_, to_);
    const bool can_be_chased = pawn_attacks(!us_, their_pawns.ahead(!us_) - board_.occupied()).contains(to_);
    out_.add(role() * file_state(from_) * file_state(to_) *
             within<0, 2>(can_be_chased                                  ? 2
                          : (ahead - Bitboard(to_.file())) & their_pawns ? 1
                                                                         : 0));
    const int rank = index(to_.seen_by(us_).rank());
    const Square queening(to_.file(), relative(us_, Rank::Eighth));
    out_.add_if(role_ == Role::Pawn && !(ahead & their_pawns),
                within<2, 7>(rank) * safe() * category(distance(board_.king(!us_), queening) > 8 - rank));

    // Endgames turn on reaching pawns, passed ones above all.
    const auto nearest = [](Square square, Bitboard targets) {
      int steps = 8;
      for (const Square target : targets) steps = std::min(steps, distance(square, target));
      return steps;
    };
    Bitboard runners;
    for (const Square pawn : their_pawns& Bitboard(us_ == Color::White ? 0xFFFFFFFFULL : 0xFFFFFFFF00000000ULL)) {
      if (!(front_span(!us_, pawn) & our_pawns)) runners |= pawn.ahead(!us_);
    }
    out_.add_if(static_cast<bool>(runners), role() * category(static_cast<bool>(reach_ & runners)) *
                                                category(static_cast<bool>(old_reach_ & runners)) *
                                                category(runners.contains(to_)) *
                                                within<-1, 1>(nearest(to_, runners) - nearest(from_, runners)));
    const bool king = role_ == Role::King;
    const auto approach = [&](Bitboard targets) {
      return within<-1, 1>(king ? nearest(to_, targets) - nearest(from_, targets) : 0);
    };
    out_.add_if(king, approach(their_pawns - after_.control(!us_).by(Role::Pawn)) * approach(our_pawns) *
                          bucket<4, 9, 16>(board_.material(!us_)));
  }

  void kings() {
    for (const Color side : {!us_, us_}) {
      const Square king = old_board_.king(side);
      const Bitboard zone = king_attacks(king);
      out_.add(role() * within<0, 4>(std::abs(files(king, to_))) * within<-4, 4>(ranks(king, to_)));
      out_.add(role() * within<0, 2>((reach_ & zone).count()) * within<0, 2>((old_reach_ & zone).count()) *
               within<0, 2>((after_.control(!side).twice() & zone).count()) *
               within<-1, 1>(distance(king, to_) - distance(king, from_)));
    }
  }

  void recent_moves() {
    const tactics::RecentMove& last = context_.recent[0];
    out_.add_if(last.known, role() * category(to_ == last.to) * category(last.victim.has_value()) *
                                category(reach_.contains(last.to)) *
                                category(attacks({!us_, last.role}, last.to, old_board_.occupied()).contains(from_)) *
                                category(to_ == last.from));
    out_.add_if(last.known,
                within<0, 4>(distance(last.to, to_)) * within<1, 4>(distance(last.to, from_)) * piece_kind());
    const tactics::RecentMove& own = context_.recent[1];
    out_.add_if(own.known, role() * category(own.role) * category(from_ == own.to) * category(to_ == own.from) *
                               category(victim_.has_value()));
    // The last move often prepared this one: it guards the new square, or has cleared the way there.
    const bool prepared =
        old_board_.pieces(us_).contains(own.to) && attacks({us_, own.role}, own.to, board_.occupied()).contains(to_);
    out_.add_if(own.known, role() * category(prepared) * category(between(from_, to_).contains(own.from)) *
                               within<1, 4>(distance(own.to, to_)));
    const auto& earlier = context_.positions;
    const bool repeats =
        std::any_of(earlier.begin(), earlier.end(), [&](const Position& p) { return p.repeats(next_); });
    const tactics::RecentMove& older = context_.recent[3];
    out_.add_if(older.known, category(from_ == older.to) * category(to_ == context_.recent[2].to) * category(repeats) *
                                 within<-1, 1>(context_.material_lead()) * piece_kind());
  }

  const tactics::PositionContext& context_;
  Move move_;
  Color us_;
  Square from_;
  Square to_;
  const Board& old_board_;
  Position next_;
  const Board& board_;
  const tactics::Tactics& before_;
  tactics::Tactics after_;
  Role role_;
  std::optional<Role> victim_;
  int exchange_;
  Bitboard old_reach_;
  Bitboard reach_;
  Bitboard checkers_;
  RowWriter out_;
};

}  // namespace

int describe_move(const tactics::PositionContext& context, Move move, learn::SparseRows& rows) {
  return MoveDescriber(context, move, rows).describe();
}

}  // namespace blindspot::features
