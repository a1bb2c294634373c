#include "core/study/plan/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/idea_id.hpp"
#include "core/review/note.hpp"

namespace blindspot::study {
namespace {

using explain::IdeaId;
using explain::Topic;

/// A way of going wrong that one habit mends.
struct Pattern {
  std::string_view finding;  ///< fits behind "In 9 of your last 14 such errors"
  std::string_view habit;

  friend auto operator<=>(const Pattern&, const Pattern&) = default;
};

std::optional<Pattern> pattern_of(Topic topic) {
  switch (topic) {
    case Topic::King:
      return {{"a king's safety was the point",
               "Before you move a pawn or a piece that stands near your king, count their attackers against your "
               "defenders."}};
    case Topic::PassedPawn:
      return {{"a passed pawn was the point",
               "At each move, count how many steps each passed pawn needs, and who can stop it."}};
    case Topic::Pawns:
      return {{"the pawn structure was the point",
               "Before a pawn move or a trade, picture the pawns as they will stand, and look for each side's break."}};
    case Topic::Trade:
      return {{"a trade was the point", "Before you trade, ask whose piece is doing more, and what takes back."}};
    case Topic::Pieces:
      return {{"the activity of a piece was the point",
               "When nothing is forced, find your worst piece and their best square, and improve one of the two."}};
    case Topic::Development:
      return {{"development was the point", "Bring out a new piece, or castle, before you move any piece twice."}};
    case Topic::Ending:
      return {{"the place of a king or a rook was the point",
               "Before you push a pawn in an ending, ask whether your king or your rook can stand better."}};
    case Topic::Threat:
      return {{"you overlooked a move that makes a threat",
               "After the checks and captures, look for the moves that attack something, for both sides."}};
    default: return std::nullopt;
  }
}

std::optional<Pattern> pattern_of(IdeaId id) {
  switch (id) {
    case IdeaId::EnPrise:
    case IdeaId::ShortOfGuards:
      return {{"you moved to a square where you could be taken",
               "Before you let go, count the attackers and the defenders of the new square."}};
    case IdeaId::MovedDefender:
    case IdeaId::BlockedDefender:
    case IdeaId::UnguardedSquare:
      return {{"your own move took a guard away", "Before you move a piece, name the men and squares that it guards."}};
    case IdeaId::LeftHanging:
    case IdeaId::TwoHanging:
      return {
          {"something of yours could already be taken",
           "Begin each move by going through what their last move attacks, also from behind the piece that moved."}};
    case IdeaId::IgnoredThreat:
      return {{"the blow was already threatened",
               "Before you think of your move, ask what they would play if you passed."}};
    case IdeaId::OpenedLine:
    case IdeaId::SelfPin:
      return {{"your own move gave them a line",
               "Before you move, follow the lines of their bishops, rooks and queen as they will be afterwards."}};
    case IdeaId::Miscount:
    case IdeaId::GuardedMan:
      return {{"you took something that was guarded too well",
               "Before a capture, play the exchange out to its last move, and add up what each side has taken."}};
    case IdeaId::WrongPiece:
      return {{"you took with the wrong piece", "When two pieces can take, try the capture with each."}};
    case IdeaId::UnsoundSacrifice:
      return {
          {"you sacrificed without enough in return", "Sacrifice only when you have seen an answer to each defence."}};
    case IdeaId::PawnGrab:
      return {{"you took a pawn at a price", "Before you take a pawn, find their most forcing reply."}};
    case IdeaId::BackRankMate:
      return {{"the back rank was the point", "Once a file opens, look at both kings' ways off the back rank."}};
    default: return pattern_of(topic_of(id));
  }
}

/// Absent unless it makes up a good part of the errors.
template <class Key>
std::optional<std::pair<Key, std::size_t>> commonest(const std::map<Key, std::size_t>& counts, std::size_t errors) {
  const auto most =
      std::max_element(counts.begin(), counts.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  if (most == counts.end() || most->second < 3 || 4 * most->second < errors) return std::nullopt;
  return *most;
}

std::string in_so_many(std::size_t times, const Symptoms& symptoms, std::string_view finding) {
  return times == symptoms.errors
             ? fmt::format("In each of your last {} such errors {}.", times, finding)
             : fmt::format("In {} of your last {} such errors {}.", times, symptoms.errors, finding);
}

std::string advice_on_errors(Cause cause, const Symptoms& symptoms) {
  std::string habit(text_of(cause).advice);
  std::map<Pattern, std::size_t> patterns;
  for (const auto& [id, times] : symptoms.ideas) {
    if (const auto pattern = pattern_of(id)) patterns[*pattern] += times;
  }
  if (const auto found = commonest(patterns, symptoms.errors))
    return explain::sentences(
        {in_so_many(found->second, symptoms, found->first.finding), std::string(found->first.habit)});
  if (const auto piece = commonest(symptoms.key_pieces, symptoms.errors); piece && cause < Cause::KingSafety) {
    const std::string finding =
        fmt::format("the move that you overlooked was one of {} {}{}", cause < Cause::MissingMates ? "their" : "your",
                    name(piece->first), piece->first == Role::King || piece->first == Role::Queen ? "" : "s");
    return explain::sentences({in_so_many(piece->second, symptoms, finding), habit});
  }
  if (symptoms.errors < 4) return habit;
  return fmt::format("Half of these errors came between moves {} and {}. {}", symptoms.first_move, symptoms.last_move,
                     habit);
}

std::string advice_on_habit(Cause cause, const Symptoms& symptoms) {
  std::string finding;
  const auto own = commonest(symptoms.causes, symptoms.errors);
  if (symptoms.spent && (cause == Cause::Haste || *symptoms.spent < 0.7 * *symptoms.usual)) {
    finding = fmt::format("You typically gave these moves {}, where your peers take about {}.",
                          review::duration_in_words(*symptoms.spent), review::duration_in_words(*symptoms.usual));
  } else if (own && cause == Cause::Converting && own->first != Cause::Positional) {
    finding = in_so_many(own->second, symptoms, "the cause was " + to_lower(text_of(own->first).name));
  } else if (symptoms.errors >= 4) {
    finding =
        fmt::format("Half of these errors came between moves {} and {}.", symptoms.first_move, symptoms.last_move);
  }
  return explain::sentences({finding, std::string(text_of(cause).advice)});
}

std::string advice_on_clock(Cause cause, const ClockSymptoms& clock) {
  if (clock.games == 0) return std::string(text_of(cause).advice);
  const std::string games =
      clock.games == 1 ? "that game you" : fmt::format("these {} games you typically", clock.games);
  if (!clock.behind)
    return fmt::format(
        "Your early pace is sound: in {} kept up with the clock until late, and played {} moves. Once a fifth of your "
        "time is left, take the first safe move, or choose games with an increment.",
        games, clock.moves);
  const std::string finding = fmt::format("In {} had {:.0f}% of your time left after move {}.", games,
                                          100 * clock.share_there, clock.behind->move);
  if (clock.longest_think < 0.15)
    return finding + " No one think is to blame: play the natural moves before then a little sooner.";
  return fmt::format("{} Your longest think took {:.0f}% of it: at a tenth, play the best move that you have found.",
                     finding, 100 * clock.longest_think);
}

}  // namespace

std::string advice_on(const PlanItem& item) {
  const Cause cause = item.total.cause;
  const Symptoms& symptoms = item.symptoms;
  if (is_of_the_clock(cause)) return advice_on_clock(cause, symptoms.clock);
  const bool is_rushed = !is_habit(cause) && symptoms.hasty >= 3 && 3 * symptoms.hasty >= symptoms.errors;
  return explain::sentences(
      {is_habit(cause) ? advice_on_habit(cause, symptoms) : advice_on_errors(cause, symptoms),
       is_rushed ? fmt::format("You played {} of them in under half the time that your peers take.", symptoms.hasty)
                 : ""});
}

std::string target_in_words(const PlanTarget& target, Cause cause) {
  const std::string most = target.most == 0 ? "none" : fmt::format("at most {}", target.most);
  const std::string goal =
      target.clock                   ? fmt::format("Be under {:.0f}% of your time after move {} in {} of {} games",
                                                   100 * target.clock->share, target.clock->move, most, target.games)
      : cause == Cause::LosingOnTime ? fmt::format("Lose {} of {} games on time", most, target.games)
      : cause == Cause::Converting   ? fmt::format("Let a win slip in {} of {} games", most, target.games)
      : cause == Cause::BurningTime  ? fmt::format("Burn time in {} of {} games", most, target.games)
                                     : fmt::format("Make {} of these errors in {} games", most, target.games);
  return fmt::format("{}; your usual number is {}.", goal, target.usual);
}

}  // namespace blindspot::study
