#include "core/study/plan/cause.hpp"

#include <optional>

#include "core/chess/piece.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/idea_id.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::study {
namespace {

using explain::Explanation;
using explain::Idea;
using explain::IdeaId;
using explain::Topic;

constexpr ByCause<CauseText> kTexts{{{
    {"hanging-pieces", "Hanging pieces",
     "Before you let go of a piece, picture it on its new square. Can it be taken there? What did it guard, and what "
     "stood behind it?",
     "hangingPiece"},
    {"loose-pawns", "Dropping pawns", "Before you move a piece, name the pawns that it guards.", "hangingPiece"},
    {"ignoring-threats", "Overlooking threats",
     "After each of your opponent's moves, and before you think of your own, ask what they would play if you passed.",
     "defensiveMove hangingPiece"},
    {"exchanges", "Misjudging exchanges",
     "Before a capture, count the attackers and the defenders, and play the exchange out to its last move.",
     "capturingDefender intermezzo"},
    {"allowing-mates", "Allowing mates",
     "When their queen or a rook can reach your king, go through each of their checks, and find your king's way out.",
     "mateIn2 backRankMate"},
    {"allowing-forks", "Walking into forks",
     "Keep your pieces guarded. Before you move, look at each square from which their knight or queen can give check.",
     "fork"},
    {"allowing-pins", "Walking into pins and discovered attacks",
     "Keep your king and queen off the lines of their bishops and rooks, even when something stands between.",
     "pin skewer discoveredAttack"},
    {"allowing-combinations", "Allowing combinations",
     "Once you have chosen a move, list their checks and captures in reply, and follow each for two moves.",
     "deflection attraction trappedPiece"},
    {"missing-mates", "Missing mates",
     "When their king has few squares, look at every check that you have, even those that give up a piece.",
     "mateIn2 mateIn3"},
    {"missing-captures", "Missing free material", "Begin each move by asking what their last move left unguarded.",
     "hangingPiece"},
    {"missing-forks", "Missing forks",
     "Note their unguarded pieces, and look for one move that attacks two of them, or one and the king.", "fork"},
    {"missing-pins", "Missing pins and discovered attacks",
     "Follow the lines of your bishops, rooks and queen through the first piece in the way, to see what stands behind "
     "it.",
     "pin skewer discoveredAttack"},
    {"missing-combinations", "Missing combinations",
     "Before a quiet move, try each of your checks and captures, and follow it until the position is calm.",
     "deflection attraction sacrifice"},
    {"king-safety", "King safety",
     "Castle early, leave the pawns in front of your king at home, and count their attackers against your defenders.",
     "kingsideAttack exposedKing"},
    {"pawn-endings", "Pawn endings",
     "Count the race and the opposition move by move, and do so before you trade the last piece.", "pawnEndgame"},
    {"rook-endings", "Rook endings",
     "Keep the rook active, behind the passed pawn, and bring your king in. Learn the Lucena and Philidor positions.",
     "rookEndgame"},
    {"other-endings", "Piece endings, with or without rooks",
     "Bring your king to the centre, and ask at each move which pawn will be the first to run.",
     "bishopEndgame knightEndgame queenEndgame"},
    {"opening", "Opening play", "Take a share of the centre, develop each piece once, and castle before you attack.",
     "opening"},
    {"positional", "Middlegame judgement",
     "When nothing is forced, compare two moves, and find your opponent's best reply to each.", "quietMove"},
    {"converting", "Converting won positions",
     "When you are winning, slow down. Stop their threats first, trade pieces rather than pawns, and only then go for "
     "more.",
     "crushing"},
    {"collapsing", "One mistake after another",
     "After a mistake, take your hand off the pieces for ten seconds, and look at the position as if it were new.",
     "defensiveMove"},
    {"haste", "Moving too fast",
     "Stop whenever something is attacked or can be taken, and check their checks and captures before you move.",
     "hangingPiece fork"},
    {"time-trouble", "Time trouble",
     "Make forced moves quickly, and give no single move more than a tenth of the time that you have left.",
     "mateIn1 fork"},
    {"losing-on-time", "Losing on time", "Glance at the clock after every move, or play with an increment.",
     "mateIn1 fork"},
    {"burning-time", "Burning time on easy moves",
     "When one move is clearly natural and nothing hangs, check it once and play it. Keep your time for the hard ones.",
     "mateIn1 fork"},
    {"repeated-opening-errors", "Repeating opening errors",
     "After each game, look up your first error, and learn the better move before you play again.", "opening"},
}}};

Cause kind_of_ending(const Board& board) {
  if (board.pieces(Role::Knight) || board.pieces(Role::Bishop) || board.pieces(Role::Queen)) return Cause::OtherEndings;
  return board.pieces(Role::Rook) ? Cause::RookEndings : Cause::PawnEndings;
}

/// A gain of one pawn that takes some moves is no tactic to a player.
bool is_combination(const Idea& idea, const explain::Outcome& outcome) { return idea.gain && outcome.gain > 1; }

bool is_fork(IdeaId id) { return id == IdeaId::Fork || id == IdeaId::DoubleThreat || id == IdeaId::MateAndMaterial; }

bool is_along_a_line(IdeaId id) {
  return id == IdeaId::Pin || id == IdeaId::PinnedPiece || id == IdeaId::PinnedDefender || id == IdeaId::Skewer ||
         id == IdeaId::DiscoveredAttack || id == IdeaId::DiscoveredCheck || id == IdeaId::DoubleCheck;
}

/// Absent if the idea is no tactic.
std::optional<Cause> what_is_allowed(const Explanation& why, const Idea& idea) {
  const Topic topic = topic_of(idea.id);
  if (topic == Topic::Mate) return Cause::AllowingMates;
  if (!idea.gain && topic != Topic::Capture && topic != Topic::Tactic) return std::nullopt;
  const auto is_flaw = [&](IdeaId id) { return why.flaw && why.flaw->id == id; };
  if (is_flaw(IdeaId::WrongPiece) || is_flaw(IdeaId::Miscount) || is_flaw(IdeaId::GuardedMan) ||
      is_flaw(IdeaId::UnsoundSacrifice))
    return Cause::Exchanges;
  if (is_flaw(IdeaId::IgnoredThreat) || is_flaw(IdeaId::LeftHanging)) return Cause::IgnoringThreats;
  if (is_fork(idea.id)) return Cause::AllowingForks;
  if (is_along_a_line(idea.id)) return Cause::AllowingPins;
  if (topic == Topic::Capture) return idea.men[0].role == Role::Pawn ? Cause::LoosePawns : Cause::HangingPieces;
  const bool is_tactic = is_combination(idea, why.refutation) || idea.id == IdeaId::TrappedPiece;
  return is_tactic ? std::optional(Cause::AllowingCombinations) : std::nullopt;
}

std::optional<Cause> what_is_missed(const Explanation& why, const Idea& idea) {
  const Topic topic = topic_of(idea.id);
  if (topic == Topic::Mate) return Cause::MissingMates;
  if (!idea.gain && topic != Topic::Capture && topic != Topic::Tactic) return std::nullopt;
  if (is_fork(idea.id)) return Cause::MissingForks;
  if (is_along_a_line(idea.id)) return Cause::MissingPins;
  if (topic == Topic::Capture) return Cause::MissingCaptures;
  const bool is_tactic = is_combination(idea, why.better) || idea.id == IdeaId::TrappedPiece;
  return is_tactic ? std::optional(Cause::MissingCombinations) : std::nullopt;
}

bool exposes_king(const Explanation& why, const Idea& idea) {
  if (why.turns_on_better_move()) return idea.id == IdeaId::Castling;
  const bool weakens_it = why.flaw && topic_of(why.flaw->id) == Topic::King;
  return weakens_it || topic_of(idea.id) == Topic::King || idea.id == IdeaId::MateThreat;
}

}  // namespace

const CauseText& text_of(Cause cause) { return kTexts[cause]; }

Cause cause_of(const Explanation& why) {
  const tactics::Phase phase = tactics::phase_of(why.position());
  const Cause ending = kind_of_ending(why.position().board());
  const Idea* idea = why.reason();
  const bool trades_down = idea != nullptr && (idea->id == IdeaId::PawnEnding || idea->id == IdeaId::LostPawnEnding);
  if (ending == Cause::PawnEndings || trades_down) return Cause::PawnEndings;
  if (idea != nullptr) {
    // A mate that takes many moves is, to a player, the loss of the ending.
    constexpr std::size_t kLongMate = 9;  // plies
    const explain::Outcome& point = why.turns_on_better_move() ? why.better : why.refutation;
    const bool is_far_off =
        phase == tactics::Phase::Endgame && point.line.moves.size() > kLongMate && topic_of(idea->id) != Topic::Capture;
    const auto tactic = why.turns_on_better_move() ? what_is_missed(why, *idea) : what_is_allowed(why, *idea);
    if (tactic && !is_far_off) return *tactic;
  }
  if (phase == tactics::Phase::Endgame) return ending;
  if (idea != nullptr && exposes_king(why, *idea)) return Cause::KingSafety;
  return phase == tactics::Phase::Opening ? Cause::Opening : Cause::Positional;
}

}  // namespace blindspot::study
