#include "core/explain/idea.hpp"

#include <array>
#include <cstddef>

#include "core/explain/idea_id.hpp"

namespace blindspot::explain {
namespace {

struct IdeaRow {
  IdeaId id;
  std::string_view name;  ///< scripts depend on it
  Topic topic;
  bool is_evident = true;
};

constexpr bool kNeedsTrial = false;

constexpr auto kIdeas = std::to_array<IdeaRow>({
    {IdeaId::Mate, "mate", Topic::Mate},
    {IdeaId::BackRankMate, "back-rank-mate", Topic::Mate},
    {IdeaId::SmotheredMate, "smothered-mate", Topic::Mate},
    {IdeaId::LongMate, "long-mate", Topic::Mate},
    {IdeaId::Stalemate, "stalemate", Topic::Draw},
    {IdeaId::PerpetualCheck, "perpetual-check", Topic::Draw},
    {IdeaId::Repetition, "repetition", Topic::Draw},
    {IdeaId::FiftyMoves, "fifty-moves", Topic::Draw},
    {IdeaId::DeadDraw, "dead-draw", Topic::Draw},
    {IdeaId::TheoreticalDraw, "theoretical-draw", Topic::Draw},
    {IdeaId::RookPawn, "rook-pawn", Topic::Draw},
    {IdeaId::WrongBishop, "wrong-bishop", Topic::Draw},
    {IdeaId::TwoKnights, "two-knights", Topic::Draw},
    {IdeaId::HangingPiece, "hanging-piece", Topic::Capture},
    {IdeaId::LoosePawn, "loose-pawn", Topic::Capture},
    {IdeaId::Outnumbered, "outnumbered", Topic::Capture},
    {IdeaId::PinnedDefender, "pinned-defender", Topic::Capture},
    {IdeaId::PoisonedRecapture, "poisoned-recapture", Topic::Capture},
    {IdeaId::Recapture, "recapture", Topic::Capture},
    {IdeaId::Capture, "capture", Topic::Capture},
    {IdeaId::CaptureWithCheck, "capture-with-check", Topic::Capture},
    {IdeaId::WinningExchange, "winning-exchange", Topic::Capture},
    {IdeaId::Combination, "combination", Topic::Tactic},
    {IdeaId::Fork, "fork", Topic::Tactic},
    {IdeaId::Skewer, "skewer", Topic::Tactic},
    {IdeaId::Pin, "pin", Topic::Tactic},
    {IdeaId::PinnedPiece, "pinned-piece", Topic::Tactic},
    {IdeaId::DoubleCheck, "double-check", Topic::Tactic},
    {IdeaId::DiscoveredCheck, "discovered-check", Topic::Tactic},
    {IdeaId::DiscoveredAttack, "discovered-attack", Topic::Tactic},
    {IdeaId::TrappedPiece, "trapped-piece", Topic::Tactic, kNeedsTrial},
    {IdeaId::RemovedDefender, "removed-defender", Topic::Tactic},
    {IdeaId::ChasedDefender, "chased-defender", Topic::Tactic},
    {IdeaId::Attraction, "attraction", Topic::Tactic},
    {IdeaId::Deflection, "deflection", Topic::Tactic},
    {IdeaId::Overloading, "overloading", Topic::Tactic},
    {IdeaId::Interference, "interference", Topic::Tactic},
    {IdeaId::InBetweenMove, "in-between-move", Topic::Tactic},
    {IdeaId::MateThreat, "mate-threat", Topic::Threat},
    {IdeaId::DoubleThreat, "double-threat", Topic::Threat},
    {IdeaId::MateAndMaterial, "mate-and-material", Topic::Threat},
    {IdeaId::ForkThreat, "fork-threat", Topic::Threat},
    {IdeaId::PinThreat, "pin-threat", Topic::Threat},
    {IdeaId::TrapThreat, "trap-threat", Topic::Threat},
    {IdeaId::DiscoveryThreat, "discovery-threat", Topic::Threat},
    {IdeaId::Threat, "threat", Topic::Threat},
    {IdeaId::Siege, "siege", Topic::Threat},
    {IdeaId::Tempo, "tempo", Topic::Threat},
    {IdeaId::Kick, "kick", Topic::Threat},
    {IdeaId::ShortOfSquares, "short-of-squares", Topic::Threat},
    {IdeaId::KingHunt, "king-hunt", Topic::King, kNeedsTrial},
    {IdeaId::Checks, "checks", Topic::King},
    {IdeaId::StrongCheck, "strong-check", Topic::King},
    {IdeaId::OpenedKing, "opened-king", Topic::King},
    {IdeaId::KingSacrifice, "king-sacrifice", Topic::King},
    {IdeaId::PawnStorm, "pawn-storm", Topic::King},
    {IdeaId::KingAttack, "king-attack", Topic::King, kNeedsTrial},
    {IdeaId::CastlingPrevented, "castling-prevented", Topic::King},
    {IdeaId::OpenedCentre, "opened-centre", Topic::King},
    {IdeaId::Promotion, "promotion", Topic::PassedPawn, kNeedsTrial},
    {IdeaId::NewQueen, "new-queen", Topic::PassedPawn},
    {IdeaId::PawnCostsPiece, "pawn-costs-piece", Topic::PassedPawn, kNeedsTrial},
    {IdeaId::PawnRace, "pawn-race", Topic::PassedPawn, kNeedsTrial},
    {IdeaId::RunningPawn, "running-pawn", Topic::PassedPawn},
    {IdeaId::SupportedPawn, "supported-pawn", Topic::PassedPawn},
    {IdeaId::PassedPawn, "passed-pawn", Topic::PassedPawn},
    {IdeaId::Blockade, "blockade", Topic::PassedPawn},
    {IdeaId::PawnBreak, "pawn-break", Topic::Pawns},
    {IdeaId::Space, "space", Topic::Pawns},
    {IdeaId::DoubledPawns, "doubled-pawns", Topic::Pawns},
    {IdeaId::IsolatedPawn, "isolated-pawn", Topic::Pawns},
    {IdeaId::WeakPawn, "weak-pawn", Topic::Pawns},
    {IdeaId::OpenFile, "open-file", Topic::Pieces},
    {IdeaId::OpenedFile, "opened-file", Topic::Pieces},
    {IdeaId::SeventhRank, "seventh-rank", Topic::Pieces},
    {IdeaId::Invasion, "invasion", Topic::Pieces},
    {IdeaId::Outpost, "outpost", Topic::Pieces},
    {IdeaId::Diagonal, "diagonal", Topic::Pieces},
    {IdeaId::FreedBishop, "freed-bishop", Topic::Pieces},
    {IdeaId::ShutOut, "shut-out", Topic::Pieces},
    {IdeaId::Activity, "activity", Topic::Pieces},
    {IdeaId::ForcedTrade, "forced-trade", Topic::Trade},
    {IdeaId::QueenTrade, "queen-trade", Topic::Trade},
    {IdeaId::PawnEnding, "pawn-ending", Topic::Trade, kNeedsTrial},
    {IdeaId::GoodTrade, "good-trade", Topic::Trade},
    {IdeaId::BishopPair, "bishop-pair", Topic::Trade},
    {IdeaId::Trade, "trade", Topic::Trade},
    {IdeaId::Simplification, "simplification", Topic::Trade},
    {IdeaId::Castling, "castling", Topic::Development},
    {IdeaId::Development, "development", Topic::Development},
    {IdeaId::ActiveKing, "active-king", Topic::Ending},
    {IdeaId::Opposition, "opposition", Topic::Ending, kNeedsTrial},
    {IdeaId::Zugzwang, "zugzwang", Topic::Ending, kNeedsTrial},
    {IdeaId::KingCutOff, "king-cut-off", Topic::Ending},
    {IdeaId::RookBehindPawn, "rook-behind-pawn", Topic::Ending},
    {IdeaId::Fortress, "fortress", Topic::Ending, kNeedsTrial},
    {IdeaId::StopsMate, "stops-mate", Topic::Defence},
    {IdeaId::Rescue, "rescue", Topic::Defence},
    {IdeaId::RescueWithTempo, "rescue-with-tempo", Topic::Defence},
    {IdeaId::TakesAttacker, "takes-attacker", Topic::Defence},
    {IdeaId::Block, "block", Topic::Defence},
    {IdeaId::Guard, "guard", Topic::Defence},
    {IdeaId::Unpin, "unpin", Topic::Defence},
    {IdeaId::Prevention, "prevention", Topic::Defence},
    {IdeaId::Forestalling, "forestalling", Topic::Defence},
    {IdeaId::Air, "air", Topic::Defence},
    {IdeaId::WayBack, "way-back", Topic::Defence},
    {IdeaId::Attack, "attack", Topic::Threat},
    {IdeaId::WrongPiece, "wrong-piece", Topic::Oversight},
    {IdeaId::Miscount, "miscount", Topic::Oversight},
    {IdeaId::GuardedMan, "guarded-man", Topic::Oversight},
    {IdeaId::UnsoundSacrifice, "unsound-sacrifice", Topic::Oversight},
    {IdeaId::EnPrise, "en-prise", Topic::Oversight},
    {IdeaId::ShortOfGuards, "short-of-guards", Topic::Oversight},
    {IdeaId::LeftHanging, "left-hanging", Topic::Oversight},
    {IdeaId::TwoHanging, "two-hanging", Topic::Oversight},
    {IdeaId::IgnoredThreat, "ignored-threat", Topic::Oversight},
    {IdeaId::MovedDefender, "moved-defender", Topic::Oversight},
    {IdeaId::BlockedDefender, "blocked-defender", Topic::Oversight},
    {IdeaId::UnguardedSquare, "unguarded-square", Topic::Oversight},
    {IdeaId::OpenedLine, "opened-line", Topic::Oversight},
    {IdeaId::PawnGrab, "pawn-grab", Topic::Oversight},
    {IdeaId::IdleCheck, "idle-check", Topic::Oversight},
    {IdeaId::TooSoon, "too-soon", Topic::Oversight},
    {IdeaId::WeakenedKing, "weakened-king", Topic::King, kNeedsTrial},
    {IdeaId::OpenedKingFile, "opened-king-file", Topic::King},
    {IdeaId::LostCastling, "lost-castling", Topic::King},
    {IdeaId::KingInCentre, "king-in-centre", Topic::King},
    {IdeaId::CastledIntoAttack, "castled-into-attack", Topic::King, kNeedsTrial},
    {IdeaId::BuriedBishop, "buried-bishop", Topic::Pieces},
    {IdeaId::SelfPin, "self-pin", Topic::Pieces},
    {IdeaId::KnightOnRim, "knight-on-rim", Topic::Pieces},
    {IdeaId::PassivePiece, "passive-piece", Topic::Pieces, kNeedsTrial},
    {IdeaId::WeakSquare, "weak-square", Topic::Pieces},
    {IdeaId::LostFile, "lost-file", Topic::Pieces},
    {IdeaId::BadTrade, "bad-trade", Topic::Trade},
    {IdeaId::PiecesForRook, "pieces-for-rook", Topic::Trade},
    {IdeaId::HelpfulTrade, "helpful-trade", Topic::Trade},
    {IdeaId::StrongCentre, "strong-centre", Topic::Trade},
    {IdeaId::LostBishopPair, "lost-bishop-pair", Topic::Trade},
    {IdeaId::BadQueenTrade, "bad-queen-trade", Topic::Trade},
    {IdeaId::LostPawnEnding, "lost-pawn-ending", Topic::Trade, kNeedsTrial},
    {IdeaId::SpoiltPawns, "spoilt-pawns", Topic::Pawns},
    {IdeaId::ReleasedTension, "released-tension", Topic::Pawns},
    {IdeaId::RushedPawn, "rushed-pawn", Topic::PassedPawn, kNeedsTrial},
    {IdeaId::LostBlockade, "lost-blockade", Topic::PassedPawn},
    {IdeaId::StrayKing, "stray-king", Topic::Ending},
    {IdeaId::EarlyQueen, "early-queen", Topic::Development},
    {IdeaId::SlowDevelopment, "slow-development", Topic::Development},
});

constexpr bool is_in_order() {
  for (std::size_t at = 0; at < kIdeas.size(); ++at) {
    if (static_cast<std::size_t>(kIdeas[at].id) != at) return false;
  }
  return true;
}
static_assert(is_in_order());

const IdeaRow& row_of(IdeaId id) { return kIdeas.at(static_cast<std::size_t>(id)); }

}  // namespace

std::string_view name(IdeaId id) { return row_of(id).name; }
Topic topic_of(IdeaId id) { return row_of(id).topic; }
bool is_evident(IdeaId id) { return row_of(id).is_evident; }

bool is_concrete(const Idea& idea) {
  switch (idea.id) {
    case IdeaId::Capture:
    case IdeaId::CaptureWithCheck: return idea.men[0].role != Role::Pawn;
    case IdeaId::Combination: return idea.ply < 4 || idea.men[0].role != Role::Pawn;
    case IdeaId::PoisonedRecapture:
    case IdeaId::PiecesForRook:
    case IdeaId::Recapture:
    case IdeaId::Fork:
    case IdeaId::TrappedPiece:
    case IdeaId::MateThreat:
    case IdeaId::MateAndMaterial:
    case IdeaId::NewQueen:
    case IdeaId::Promotion:
    case IdeaId::PawnCostsPiece:
    case IdeaId::PawnRace:
    case IdeaId::PawnEnding:
    case IdeaId::KingHunt: return true;
    default: return idea.gain || topic_of(idea.id) == Topic::Mate || topic_of(idea.id) == Topic::Draw;
  }
}

bool is_modest(const Idea& idea) {
  switch (idea.id) {
    case IdeaId::Activity:
    case IdeaId::Diagonal:
    case IdeaId::FreedBishop:
    case IdeaId::Space:
    case IdeaId::Trade:
    case IdeaId::Attack:
    case IdeaId::Air: return true;
    default: return topic_of(idea.id) == Topic::Development;
  }
}

std::vector<IdeaId> all_ideas() {
  std::vector<IdeaId> ids;
  ids.reserve(kIdeas.size());
  for (const IdeaRow& row : kIdeas) ids.push_back(row.id);
  return ids;
}

}  // namespace blindspot::explain
