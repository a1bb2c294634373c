#include "core/features/insights.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>

#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/features/category.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/pawn_race.hpp"

namespace blindspot::features {
namespace {

using tactics::Calculation;
constexpr int kDeepest = Candidate::kDeepest;

auto outcome_class(int gain) { return bucket<-50, -6, -3, -2, -1, 0, 1, 2, 3, 5, 8, 50>(gain); }
auto rough_outcome(int gain) { return bucket<-50, -1, 0, 1, 2, 50>(gain); }
auto loss_class(int loss) { return bucket<1, 2, 3, 5, 8, 50>(loss); }
auto rough_loss(int loss) { return bucket<1, 2, 50>(loss); }

/// What the candidates come to between them.
struct Prospects {
  Prospects(const tactics::PositionContext& context, std::span<const Candidate> candidates) {
    best.fill(-Calculation::kMate);
    for (const Candidate& candidate : candidates) {
      for (int depth = 0; depth <= kDeepest; ++depth)
        best[depth] = std::max(best[depth], candidate.at_depth[depth].gain);
    }
    for (const Candidate& candidate : candidates)
      sound_moves += candidate.at_depth[kDeepest].gain == best[kDeepest] ? 1 : 0;
    if (context.position.in_check()) return;
    for (int depth = 0; depth < kDeepest; ++depth) passing[depth] = tactics::calculate(context.position, Move(), depth);
  }

  std::array<int, kDeepest + 1> best{};
  int sound_moves = 0;
  std::array<Calculation, kDeepest> passing{};  ///< the opponent's threats
};

struct PawnStructure {
  PawnStructure(const Board& board, Color side) {
    const Bitboard pawns = board.pieces(side, Role::Pawn);
    for (const Square pawn : pawns) {
      const Bitboard file(pawn.file());
      const Square queening(pawn.file(), relative(side, Rank::Eighth));
      const Bitboard path = between(pawn, queening);
      doubled += path & pawns ? 1 : 0;
      isolated += file.beside() & pawns ? 0 : 1;
      passed += (path | path.beside()) & board.pieces(!side, Role::Pawn) ? 0 : 1;
    }
    const Bitboard near = king_attacks(board.king(side));
    shelter = ((near | near.ahead(side)) & pawns).count();
  }

  int doubled = 0;
  int isolated = 0;
  int passed = 0;
  int shelter = 0;
};

class InsightDescriber {
 public:
  InsightDescriber(const tactics::PositionContext& context, const Prospects& prospects, const Candidate& candidate,
                   RowWriter& out)
      : context_(context),
        prospects_(prospects),
        move_(candidate.move),
        at_depth_(candidate.at_depth),
        deepest_(at_depth_[kDeepest]),
        next_(context.position.after(move_)),
        role_(context.position.board().role_on(move_.from())),
        exchange_(tactics::exchange_value(context.position, move_)),
        out_(out) {
    while (at_depth_[clear_at_].gain != deepest_.gain) ++clear_at_;
  }

  void describe() {
    outcomes();
    reply();
    follow_up();
    remains();
  }

 private:
  int loss(int depth) const { return prospects_.best[depth] - at_depth_[depth].gain; }
  auto force() const { return within<0, 2>(next_.in_check() ? 2 : context_.position.victim(move_) ? 1 : 0); }
  auto hurts() const { return within<0, 2>(loss(kDeepest)); }
  auto sacrifice() const { return bucket<-4, -1, 0>(exchange_); }
  static auto heading(Move move, Color side) {
    return bucket<2, 3, 5>(distance(move.from(), move.to())) *
           within<-1, 1>(index(move.to().seen_by(side).rank()) - index(move.from().seen_by(side).rank()));
  }

  void outcomes() {
    for (int depth = 0; depth <= kDeepest; ++depth) {
      out_.add(outcome_class(at_depth_[depth].gain) * force());
      out_.add(loss_class(loss(depth)) * category(exchange_ < 0));
    }
    out_.add(rough_loss(loss(0)) * rough_loss(loss(1)) * rough_loss(loss(2)) * force());
    out_.add(rough_loss(loss(kDeepest)) * bucket<-4, -1, 2, 5>(context_.material_lead()) *
             within<1, 4>(prospects_.sound_moves));
    const int moves_to_mate = (Calculation::kMate - std::abs(deepest_.gain) + 1) / 2;
    out_.add_if(deepest_.mates(), within<1, 3>(moves_to_mate) * sacrifice() * force());
    out_.add_if(deepest_.mates(), within<1, 2>(moves_to_mate) * heading(move_, context_.us));
    out_.add_if(deepest_.is_mated(),
                within<1, 3>(moves_to_mate) * category(prospects_.passing[1].is_mated()) * force());
    out_.add(bucket<1, 2, 4, 50>(at_depth_[1].threat - at_depth_[1].gain) *
             bucket<1, 2, 4, 50>(deepest_.threat - deepest_.gain) * hurts());
    out_.add(rough_outcome(prospects_.passing[0].gain) * rough_outcome(prospects_.passing[1].gain) *
             rough_outcome(at_depth_[1].gain));
  }

  /// A refutation that is hard to see does not keep people from a move.
  void reply() {
    const Move answer = at_depth_[clear_at_].reply;
    const bool known = !answer.is_null();
    const Board& board = next_.board();
    const Role role = known ? board.role_on(answer.from()) : Role::Pawn;
    const bool takes_mover = known && answer.to() == move_.destination();
    const bool was_guarded =
        known &&
        attacks({context_.us, role_}, move_.from(), context_.position.board().occupied()).contains(answer.to());
    const bool was_blocked = known && between(answer.from(), answer.to()).contains(move_.from());
    const bool was_threatened = known && answer == prospects_.passing[std::min(clear_at_, kDeepest - 1)].reply;
    const auto checks = category(known && next_.after(answer).in_check());
    const auto depth = within<0, kDeepest>(clear_at_);
    out_.add_if(known, category(role) * category(next_.victim(answer)) * checks * hurts());
    out_.add_if(known, category(role) * heading(answer, !context_.us) * hurts());
    out_.add_if(known, depth * hurts() * category(takes_mover) * category(was_guarded) * category(was_blocked) *
                           category(was_threatened));
    out_.add_if(known, depth * hurts() * checks * within<-1, 1>(tactics::exchange_value(next_, answer)) *
                           category(context_.recent[0].known && answer.from() == context_.recent[0].to));
  }

  /// Nor does a point that is hard to see draw them to it.
  void follow_up() {
    const Calculation& clear = at_depth_[clear_at_];
    const Position later = clear.reply.is_null() && next_.in_check() ? next_ : next_.after(clear.reply);
    const Move point = clear.follow_up;
    const bool known = !point.is_null() && later.turn() == context_.us;
    const Role role = known ? later.board().role_on(point.from()) : Role::Pawn;
    const auto pays = category(deepest_.gain > exchange_ && loss(kDeepest) == 0);
    out_.add_if(known, category(role) * category(known ? later.victim(point) : std::nullopt) *
                           category(known && later.after(point).in_check()) * pays);
    out_.add_if(known, heading(point, context_.us) * category(point.from() == move_.destination()) *
                           category(point.to() == clear.reply.to()) * pays);
    out_.add_if(known, within<0, kDeepest>(clear_at_) * sacrifice() * force() * pays *
                           category(known && tactics::exchange_value(later, point) < 0));
  }

  /// What is left of the pawns and pieces once the move has been answered by a capture, if it can be.
  void remains() {
    const Color us = context_.us;
    Position end = next_;
    if (exchange_ >= 0 && context_.position.victim(move_) && next_.board().attackers(move_.to(), !us)) {
      const auto recaptures = legal_moves(next_, ~Bitboard(), move_.to());
      const auto cheaper = [&](Move a, Move b) {
        return next_.board().role_on(a.from()) < next_.board().role_on(b.from());
      };
      if (!recaptures.empty()) end.play(*std::min_element(recaptures.begin(), recaptures.end(), cheaper));
    } else if (next_.victim(deepest_.reply)) {
      end.play(deepest_.reply);
    }
    const Board& before = context_.position.board();
    const Board& after = end.board();
    const bool pawns_change = before.pieces(Role::Pawn) != after.pieces(Role::Pawn);
    for (const Color side : {us, !us}) {
      const PawnStructure was(before, side);
      const PawnStructure is(after, side);
      out_.add_if(pawns_change, within<-1, 1>(is.doubled - was.doubled) * within<-1, 1>(is.isolated - was.isolated) *
                                    within<-1, 1>(is.passed - was.passed) * within<-1, 1>(is.shelter - was.shelter));
      out_.add_if(before.pieces(side, Role::Bishop) != after.pieces(side, Role::Bishop) &&
                      before.occupied().count() > after.occupied().count(),
                  within<0, 2>(before.pieces(side, Role::Bishop).count()) *
                      within<0, 2>(after.pieces(side, Role::Bishop).count()));
    }
    const int race_before = tactics::pawn_race(context_.position);
    const int race = (end.turn() == us ? 1 : -1) * tactics::pawn_race(end);
    out_.add_if(race != 0 || race_before != 0, within<-1, 1>(race_before) * within<-1, 1>(race) * force());
    const auto officers = [](const Board& board) { return (board.occupied() - board.pieces(Role::Pawn)).count() - 2; };
    out_.add_if(officers(after) < officers(before),
                bucket<1, 2, 3, 5, 9>(officers(after)) * bucket<-2, 0, 1, 3>(after.material(us) - after.material(!us)) *
                    category(before.pieces(Role::Queen) && !after.pieces(Role::Queen)));
  }

  const tactics::PositionContext& context_;
  const Prospects& prospects_;
  Move move_;
  const std::array<Calculation, kDeepest + 1>& at_depth_;
  const Calculation& deepest_;
  int clear_at_ = 0;  // the first depth that gives the deepest's verdict
  Position next_;
  Role role_;
  int exchange_;
  RowWriter& out_;
};

void describe_prospects(const Prospects& prospects, bool applies, RowWriter& out) {
  out.add_if(applies, rough_outcome(prospects.best[0]) * rough_outcome(prospects.best[kDeepest]) *
                          within<1, 4>(prospects.sound_moves));
  out.add_if(applies, rough_outcome(prospects.passing[0].gain) * rough_outcome(prospects.passing[1].gain));
}

}  // namespace

Candidate::Candidate(const Position& position, Move candidate) : move(candidate) {
  for (int depth = 0; depth <= kDeepest; ++depth) at_depth[depth] = tactics::calculate(position, move, depth);
}

int describe_insights(const tactics::PositionContext& context, std::span<const Candidate> candidates,
                      learn::SparseRows& rows) {
  const Prospects prospects(context, candidates);
  RowWriter others(rows);
  describe_prospects(prospects, true, others);
  int size = others.finish();
  for (const Candidate& candidate : candidates) {
    RowWriter out(rows);
    describe_prospects(prospects, false, out);
    InsightDescriber(context, prospects, candidate, out).describe();
    size = out.finish();
  }
  return size;
}

}  // namespace blindspot::features
