#include "core/explain/ideas/contrast.hpp"

#include <algorithm>

#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/piece_play.hpp"

namespace blindspot::explain {
namespace {

bool comes_anyway(const Idea& idea, const Comparison& moves) {
  const PlayedMove& reply = moves.refutation.first();
  const PlayedMove* other_reply = moves.better.at(1);
  if (other_reply != nullptr && other_reply->move == reply.move && !moves.better.is_taken_at_once(1)) {
    const auto is_the_moved_man = [&](Man man) { return man.square == moves.played.to(); };
    const bool only_takes =
        topic_of(idea.id) == Topic::Capture && !moves.better.first().victim && other_reply->victim == reply.victim;
    if (only_takes || (!is_concrete(idea) && std::none_of(idea.men.begin(), idea.men.end(), is_the_moved_man)))
      return true;
  }
  const bool takes_back = moves.played.victim && reply.to() == moves.played.to();
  if (takes_back && (topic_of(idea.id) == Topic::Trade || idea.id == IdeaId::Recapture)) return true;
  switch (idea.id) {
    case IdeaId::Combination: {
      const Square victim = idea.men[0].square;
      return moves.refutation.outcome.gain == 1 && !moves.better.first().victim &&
             moves.played.before.board().at(victim) && !moves.better.follow(victim, 0, 2);
    }
    case IdeaId::Castling: return moves.better.after(6).board().king(!moves.mover()) == reply.to();
    case IdeaId::Space:
    case IdeaId::Diagonal: return false;
    default: return is_modest(idea);
  }
}

bool is_done_anyway(const Idea& idea, const Comparison& moves) {
  const PlayedMove& played = moves.played;
  if (idea.id == IdeaId::Promotion || idea.id == IdeaId::PawnRace) {
    const auto promotes = [&](const PlayedMove& move) {
      return move.before.turn() == moves.mover() && move.move.promotion();
    };
    return std::any_of(moves.refutation.moves.begin(), moves.refutation.moves.end(), promotes);
  }
  if (topic_of(idea.id) == Topic::Threat && !idea.gain && idea.men.size() == 1)
    return (played.reach() - reach_of(played.before.board(), played.from())).contains(idea.men[0].square);
  if (idea.id == IdeaId::Capture && played.victim && value(*played.victim) >= value(idea.men[0].role)) return true;
  const bool is_the_capture =
      idea.id == IdeaId::Recapture || idea.id == IdeaId::Capture || topic_of(idea.id) == Topic::Trade;
  return is_the_capture && moves.takes_with_another();
}

}  // namespace

std::vector<Proposal> punishments_in(const Comparison& moves) {
  std::vector<Proposal> proposals = ideas_in(moves.refutation);
  std::erase_if(proposals, [&](const Proposal& proposal) { return comes_anyway(proposal.idea, moves); });
  return proposals;
}

std::vector<Proposal> chances_in(const Comparison& moves) {
  std::vector<Proposal> proposals = ideas_in(moves.better);
  std::erase_if(proposals, [&](const Proposal& proposal) { return is_done_anyway(proposal.idea, moves); });
  return proposals;
}

}  // namespace blindspot::explain
