#include "core/explain/ideas/oversight.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/chess/attacks.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/piece_play.hpp"
#include "core/explain/ideas/structure.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::explain {
namespace {

bool guards(const Board& board, Square guard, Square square) { return reach_of(board, guard).contains(square); }

/// Whether the refutation would have worked as well had the player passed.
bool was_threatened(const Comparison& moves, const Searcher& searcher) {
  constexpr int kDepth = 8;
  const Outcome& refutation = moves.refutation.outcome;
  if (moves.played.before.in_check()) return false;
  const History passed = moves.history().after(Move());
  const Move first = moves.refutation.first().move;
  if (!is_legal(passed.current(), first)) return false;
  if (is_checkmate(passed.current().after(first))) return true;
  if (refutation.mate_in == 1) return false;
  const auto line = searcher.best_line(passed, kDepth, {first});
  if (!line || refutation.kind == Outcome::Kind::Mate) return line && line->score.mates();
  const Outcome threat = outcome_of(passed, *line, passed.current(), {.is_shown = false}, searcher);
  const auto victim = refutation.victim;
  return threat.wins() && 2 * threat.gain >= refutation.gain && victim && victim == threat.victim;
}

std::optional<Idea> lost_defender(const PlayedMove& played, Man man) {
  const Board& before = played.before.board();
  if (man.square == played.to() || !before.occupied().contains(man.square)) return std::nullopt;
  if (guards(before, played.from(), man.square) && !played.reach().contains(man.square))
    return Idea{IdeaId::MovedDefender, {man}};
  for (const Square guard : before.attackers(man.square, played.before.turn()) - played.from()) {
    if (between(guard, man.square).contains(played.to())) return Idea{IdeaId::BlockedDefender, {man}};
  }
  return std::nullopt;
}

/// The man that has moved is taken where it went.
std::optional<Idea> taken_on_arrival(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  if (moves.refutation.follow(played.to(), 0, 1) || tactics::exchange_value(played.before, played.move) >= 0)
    return std::nullopt;
  const Man man{played.role, played.to()};
  if (played.move.promotion()) return Idea{IdeaId::RushedPawn, {man}};
  const bool is_traded = played.role != Role::Pawn && value(moves.refutation.first().role) >= value(played.role) &&
                         moves.refutation.is_taken_at_once(0);
  if (!played.victim) return Idea{is_traded ? IdeaId::ShortOfGuards : IdeaId::EnPrise, {man}};
  const bool is_for_the_king = played.victim == Role::Pawn && played.after.board().pieces(moves.mover(), Role::Queen) &&
                               distance(played.to(), played.before.board().king(!moves.mover())) <= 2;
  if (is_for_the_king && played.role != Role::Queen) return Idea{IdeaId::UnsoundSacrifice, {man}};
  const bool is_alone = !played.after.board().attackers(played.to(), moves.mover());
  return is_alone ? Idea{IdeaId::GuardedMan, {{*played.victim, played.to()}}} : Idea{IdeaId::Miscount, {man}};
}

/// The man that is lost could be taken before the move too, and is taken where it stands.
std::optional<Idea> left_hanging(const Comparison& moves, Man victim) {
  const PlayedMove& played = moves.played;
  const Continuation& reply = moves.refutation;
  const auto can_be_won = [&](const Position& position) {
    return tactics::capture_gain(position.board(), victim.square, reply.us()) > 0;
  };
  const std::vector<std::size_t> plies = reply.our_plies(7);
  const auto capture = std::find_if(plies.begin(), plies.end(), [&](std::size_t ply) {
    return reply.moves[ply].victim && reply.moves[ply].move.victim_square() == victim.square;
  });
  if (capture == plies.end() || !can_be_won(played.before) || !can_be_won(played.after)) return std::nullopt;

  // The taker may have been pinned until now.
  const Move taking = reply.moves[*capture].move;
  if (*capture == 0 && !played.before.in_check() && !is_legal(played.before.after(Move()), taking)) return std::nullopt;
  const bool arrival_hangs = played.role != Role::Pawn && victim.role != Role::Pawn && played.role != Role::King &&
                             tactics::capture_gain(played.after.board(), played.to(), reply.us()) > 0 &&
                             !reply.follow(played.to(), 0, 7) &&
                             tactics::exchange_value(played.before, played.move) < 0;
  if (arrival_hangs) return Idea{IdeaId::TwoHanging, {victim, {played.role, played.to()}}};
  return Idea{IdeaId::LeftHanging, {victim}};
}

}  // namespace

std::optional<Idea> oversight_in(const Comparison& moves, const Idea& punishment, const Searcher& searcher) {
  const PlayedMove& played = moves.played;
  const PlayedMove& reply = moves.refutation.first();
  const Outcome& outcome = moves.refutation.outcome;
  const Board& before = played.before.board();
  const Topic topic = topic_of(punishment.id);
  if (moves.takes_with_another()) return moves.wrong_piece();
  if (auto idea = topic == Topic::Mate ? std::nullopt : taken_on_arrival(moves)) return idea;

  std::optional<Man> victim = punishment.gain ? outcome.victim : std::nullopt;
  if (topic == Topic::Capture) victim = punishment.men[0];
  const bool stood_there = victim && before.pieces(moves.mover()).contains(victim->square);
  const bool is_its_target =
      victim && std::find(punishment.men.begin(), punishment.men.end(), *victim) != punishment.men.end();
  const bool is_direct = topic == Topic::Capture || punishment.id == IdeaId::Combination || !is_its_target;
  if (auto idea = stood_there && is_direct ? left_hanging(moves, *victim) : std::nullopt) return idea;
  // No defender helps against a taker that is worth less.
  const bool needed_a_guard = stood_there && topic == Topic::Capture && value(reply.role) >= value(victim->role);
  if (auto idea = needed_a_guard ? lost_defender(played, *victim) : std::nullopt) return idea;
  if (reply.to() == played.to()) return std::nullopt;
  const bool bares_king = played.role == Role::Pawn && reply.checks &&
                          pawn_cover(before, moves.mover()).contains(played.from()) &&
                          between(reply.to(), before.king(moves.mover())).contains(played.from());
  if (bares_king && before.pieces(!moves.mover(), Role::Queen)) return Idea{IdeaId::WeakenedKing};
  const bool is_besieged = punishment.id == IdeaId::Threat || punishment.id == IdeaId::Siege;
  if (is_besieged && played.role == Role::Pawn && !played.victim && punishment.men[0].square == played.to())
    return Idea{IdeaId::RushedPawn, {punishment.men[0]}};
  if (auto idea = is_besieged ? lost_defender(played, punishment.men[0]) : std::nullopt) return idea;
  if (reply.path().contains(played.from()) && !reply.move.is_castling())
    return Idea{.id = IdeaId::OpenedLine, .squares = {reply.from(), reply.to()}};

  const bool is_forcing = topic == Topic::Mate || (topic == Topic::Tactic && punishment.id != IdeaId::Combination) ||
                          topic == Topic::Capture;
  if (is_forcing && outcome.wins() && (stood_there || !victim) && was_threatened(moves, searcher))
    return Idea{.id = IdeaId::IgnoredThreat, .men = victim ? std::vector{*victim} : std::vector<Man>()};
  const bool was_the_guard = guards(before, played.from(), reply.to()) && !played.reach().contains(reply.to()) &&
                             !played.after.board().attackers(reply.to(), moves.mover());
  if (was_the_guard && topic != Topic::Ending && reply.role != Role::King && punishment.ply == 0 && !reply.victim &&
      !reply.move.is_castling() &&
      tactics::exchange_value(played.before.in_check() ? reply.before : played.before.after(Move()), reply.move) < 0)
    return Idea{.id = IdeaId::UnguardedSquare, .squares = {reply.to()}};
  const auto falls_there = [&](Move move) { return move.to() == victim->square; };
  if (stood_there && std::any_of(outcome.line.moves.begin(), outcome.line.moves.end(), falls_there))
    return lost_defender(played, *victim);
  return std::nullopt;
}

std::optional<Idea> temptation_in(const Comparison& moves) {
  const PlayedMove& played = moves.played;
  const PlayedMove& reply = moves.refutation.first();
  const PlayedMove& better = moves.better.first();
  if (moves.takes_with_another()) return moves.wrong_piece();
  // A move that keeps the game won has done no harm by its greed.
  if (moves.refutation.score.clamped() <= -analysis::kDecisiveLead) return std::nullopt;
  const PlayedMove* later = moves.better.at(2);
  if (later != nullptr && later->move == played.move && (played.checks || played.victim) && moves.better.outcome.wins())
    return Idea{IdeaId::TooSoon};
  if (reply.to() == played.to() || better.to() == played.to()) return std::nullopt;
  const auto last = last_move_of(moves.history());
  const bool takes_back = last && last->victim && last->to() == played.to();
  if (played.victim == Role::Pawn && played.role != Role::Pawn && !takes_back && !better.victim && !played.checks)
    return Idea{IdeaId::PawnGrab};
  if (played.checks && !played.victim && !better.checks && !reply.victim) return Idea{IdeaId::IdleCheck};
  return std::nullopt;
}

}  // namespace blindspot::explain
