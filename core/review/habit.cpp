#include "core/review/habit.hpp"

#include <array>
#include <cstddef>
#include <optional>

#include "core/explain/idea.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/ideas/piece_play.hpp"

namespace blindspot::review {
namespace {

using explain::IdeaId;
using explain::Topic;

std::optional<Habit> against_oversight(IdeaId id) {
  switch (id) {
    case IdeaId::ShortOfGuards:
    case IdeaId::EnPrise: return Habit::SafeSquare;
    case IdeaId::LeftHanging:
    case IdeaId::TwoHanging: return Habit::AttackedMen;
    case IdeaId::IgnoredThreat: return Habit::Threats;
    case IdeaId::MovedDefender:
    case IdeaId::BlockedDefender:
    case IdeaId::UnguardedSquare: return Habit::Guards;
    case IdeaId::OpenedLine: return Habit::OpenLines;

    case IdeaId::GuardedMan:
    case IdeaId::Miscount: return Habit::Counting;
    case IdeaId::WrongPiece: return Habit::Recaptures;
    case IdeaId::UnsoundSacrifice: return Habit::Sacrifices;
    case IdeaId::PawnGrab: return Habit::PawnGrabs;
    case IdeaId::IdleCheck: return Habit::IdleChecks;
    default: return std::nullopt;
  }
}

std::optional<Habit> against_allowing(IdeaId id) {
  switch (id) {
    case IdeaId::Fork:
    case IdeaId::ForkThreat:
    case IdeaId::DoubleThreat: return Habit::TheirForks;
    case IdeaId::Pin:
    case IdeaId::PinnedPiece:
    case IdeaId::PinnedDefender:
    case IdeaId::PinThreat:
    case IdeaId::SelfPin:
    case IdeaId::Skewer: return Habit::TheirPins;
    case IdeaId::TrappedPiece:
    case IdeaId::ShortOfSquares:
    case IdeaId::TrapThreat: return Habit::Retreats;
    case IdeaId::MateThreat:
    case IdeaId::MateAndMaterial: return Habit::TheirMates;
    case IdeaId::WeakenedKing:
    case IdeaId::OpenedKingFile:
    case IdeaId::OpenedKing: return Habit::KingCover;
    case IdeaId::LostCastling:
    case IdeaId::KingInCentre:
    case IdeaId::CastlingPrevented:
    case IdeaId::OpenedCentre: return Habit::Castling;
    default: return std::nullopt;
  }
}

Habit by_topic(const explain::Idea& idea, bool was_missed) {
  switch (explain::topic_of(idea.id)) {
    case Topic::Mate: return was_missed ? Habit::OwnMates : Habit::TheirMates;
    case Topic::Draw: return was_missed ? Habit::OwnDraws : Habit::TheirDraws;
    case Topic::Capture:
      if (idea.id == IdeaId::PoisonedRecapture && was_missed) return Habit::OwnTactics;
      return was_missed ? Habit::FreeMaterial : Habit::TheirReplies;
    case Topic::Tactic: return was_missed ? Habit::OwnTactics : Habit::TheirReplies;
    case Topic::Threat: return was_missed ? Habit::OwnThreats : Habit::TheirReplies;
    case Topic::King: return was_missed ? Habit::OwnAttack : Habit::TheirMates;
    case Topic::PassedPawn: return Habit::PassedPawns;
    case Topic::Pawns: return Habit::PawnPlay;
    case Topic::Trade: return Habit::Trades;
    case Topic::Pieces: return Habit::PiecePlay;
    case Topic::Development: return idea.id == IdeaId::Castling && was_missed ? Habit::Castling : Habit::Development;
    case Topic::Ending:
      return idea.id == IdeaId::ActiveKing || idea.id == IdeaId::StrayKing ? Habit::KingActivity : Habit::Endings;
    default: return Habit::Comparing;
  }
}

}  // namespace

std::string_view name(Habit habit) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"safe-square",   "attacked-men", "threats",       "guards",        "open-lines",  "counting",    "recaptures",
       "sacrifices",    "pawn-grabs",   "idle-checks",   "their-mates",   "their-forks", "their-pins",  "retreats",
       "their-replies", "own-mates",    "free-material", "own-tactics",   "own-threats", "own-attack",  "king-cover",
       "castling",      "passed-pawns", "trades",        "king-activity", "endings",     "development", "pawn-play",
       "piece-play",    "their-draws",  "own-draws",     "comparing"});
  static_assert(kNames.size() == static_cast<std::size_t>(Habit::Comparing) + 1);
  return kNames[static_cast<std::size_t>(habit)];
}

Habit habit_against(const explain::Explanation& why) {
  const explain::Idea* reason = why.reason();
  if (reason == nullptr && why.refutation.idea) return by_topic(*why.refutation.idea, false);
  if (reason == nullptr) return explain::is_ending(why.position().board()) ? Habit::Endings : Habit::Comparing;
  if (why.turns_on_better_move()) return by_topic(*reason, true);
  const bool was_threatened = why.flaw && why.flaw->id == IdeaId::IgnoredThreat;
  const bool was_put_en_prise = why.flaw && why.flaw->id == IdeaId::EnPrise;
  if (const auto habit = was_threatened || was_put_en_prise ? std::nullopt : against_allowing(reason->id))
    return *habit;
  const bool is_sudden =
      explain::topic_of(reason->id) != Topic::PassedPawn && explain::topic_of(reason->id) != Topic::Draw;
  if (const auto habit = why.flaw && is_sudden ? against_oversight(why.flaw->id) : std::nullopt) return *habit;
  return by_topic(*reason, false);
}

}  // namespace blindspot::review
