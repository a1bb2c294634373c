#include "core/explain/told_ideas.hpp"

#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/contrast.hpp"
#include "core/explain/ideas/defence.hpp"
#include "core/explain/ideas/oversight.hpp"
#include "core/explain/reason.hpp"

namespace blindspot::explain {
namespace {

using Lead = Explanation::Lead;

/// What the move played runs into, or else what it leaves in the air.
std::optional<Danger> danger_in(const Comparison& moves, const std::optional<Reason>& punishment,
                                const std::optional<Idea>& flaw) {
  const PlayedMove& played = moves.played;
  const auto plain = plain_danger(played.before);
  if (!punishment) {
    const auto still = played.checks ? plain : plain_danger(played.after.after(Move()));
    return plain && still && still->move == plain->move ? plain : std::nullopt;
  }
  const Outcome& outcome = moves.refutation.outcome;
  const Idea& idea = punishment->idea;
  std::optional<Man> at_stake = idea.gain ? outcome.victim : std::nullopt;
  if (idea.id == IdeaId::TrappedPiece) at_stake = idea.men[0];
  if (at_stake && played.before.board().at(at_stake->square) != Piece{moves.mover(), at_stake->role}) at_stake.reset();
  const bool mates = outcome.kind == Outcome::Kind::Mate && outcome.mate_in <= 3 && plain && plain->mates;
  const bool was_there =
      flaw && (flaw->id == IdeaId::IgnoredThreat || flaw->id == IdeaId::LeftHanging || flaw->id == IdeaId::TwoHanging);
  return Danger{moves.refutation.first().move, mates, at_stake, idea.id == IdeaId::TrappedPiece, was_there};
}

/// What the better move does. Beside another reason, only what has stood a trial or meets the refutation is said.
std::optional<Idea> aim_of_better(const Comparison& moves, const Findings& found, const std::optional<Idea>& flaw) {
  std::optional<Idea> tried = found.better ? std::optional(found.better->idea) : std::nullopt;
  if (found.lead == Lead::Better) return tried;
  const bool is_far_off = tried && tried->ply > 0 && moves.better.outcome.gain <= 1;
  if (tried && is_concrete(*tried) && !is_far_off) return tried;
  const auto danger = moves.takes_with_another() ? std::nullopt : danger_in(moves, found.refutation, flaw);
  if (auto defence = danger ? defence_in(moves.better, *danger) : std::nullopt) return defence;
  if (found.lead == Lead::None) {
    const auto aim = evident_aim(moves.better, chances_in(moves));
    const bool is_shared = aim && (aim->id == IdeaId::Guard || aim->id == IdeaId::Attack) &&
                           moves.played.reach().contains(aim->men[0].square);
    return is_shared ? std::nullopt : aim;
  }
  if (!tried && moves.better.first().move.is_castling()) return Idea{IdeaId::Castling};
  const bool is_tactical = found.lead == Lead::Refutation && is_concrete(found.refutation->idea);
  const bool mirrors_flaw = tried && flaw && flaw->id == IdeaId::StrayKing && tried->id == IdeaId::ActiveKing;
  if (tried &&
      (is_far_off || mirrors_flaw || (is_modest(*tried) && (is_tactical || topic_of(tried->id) != Topic::Development))))
    tried.reset();
  return tried;
}

std::optional<Idea> flaw_to_tell(const Comparison& moves, const Findings& found, const Searcher& searcher) {
  if (found.lead == Lead::Flaw) return found.flaw->idea;
  if (found.lead == Lead::Refutation) {
    const Idea& punishment = found.refutation->idea;
    const bool is_tactical = is_concrete(punishment) || topic_of(punishment.id) == Topic::Capture || punishment.takes;
    if (auto oversight = is_tactical || !found.flaw ? oversight_in(moves, punishment, searcher) : std::nullopt)
      return oversight;
    // A square or a pawn's weakness is beside the point when something is taken.
    const bool is_slight =
        found.flaw && (found.flaw->idea.id == IdeaId::WeakSquare || found.flaw->idea.id == IdeaId::SpoiltPawns);
    if (is_tactical && is_slight) return std::nullopt;
  }
  // A maxim adds nothing to a reason.
  if (found.flaw && !is_modest(found.flaw->idea)) return found.flaw->idea;
  return temptation_in(moves);
}

/// The refutation's idea. Where it is no proved reason, one that anyone can see is still told.
std::optional<Idea> aim_of_refutation(const Comparison& moves, const Findings& found) {
  if (found.refutation) return found.refutation->idea;
  if (found.better && is_concrete(found.better->idea) && moves.better.outcome.gain != 1) return std::nullopt;
  for (const Proposal& proposal : punishments_in(moves)) {
    const Idea& idea = proposal.idea;
    const Topic topic = topic_of(idea.id);
    const bool is_vague =
        topic == Topic::Draw || topic == Topic::Ending || topic == Topic::Trade || idea.id == IdeaId::WeakPawn;
    const bool is_near =
        idea.ply == 0 || (idea.ply == 2 && !(found.better && is_concrete(found.better->idea))) || idea.gain;
    if (is_evident(idea.id) && !is_modest(idea) && !is_vague && is_near) return idea;
  }
  return std::nullopt;
}

/// Why a man cannot be saved is said once, and only of the idea that leads.
void drop_the_count(std::optional<Idea>& idea) {
  if (idea && idea->id == IdeaId::Outnumbered)
    idea->id = idea->men[0].role == Role::Pawn ? IdeaId::LoosePawn : IdeaId::HangingPiece;
}

}  // namespace

ToldIdeas ideas_to_tell(const Comparison& moves, const Findings& found, const Searcher& searcher) {
  const std::optional<Idea> flaw = flaw_to_tell(moves, found, searcher);
  ToldIdeas told{flaw, aim_of_refutation(moves, found), aim_of_better(moves, found, flaw)};
  if (found.lead != Lead::Refutation || flaw) drop_the_count(told.refutation);
  if (found.lead != Lead::Better) drop_the_count(told.better);
  return told;
}

}  // namespace blindspot::explain
