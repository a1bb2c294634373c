#include "core/review/note.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/wording.hpp"

namespace blindspot::review {
namespace {

using explain::Advice;
using explain::say;
using explain::sentences;
using explain::Slots;

std::string players(const Peers& peers) {
  const human::Rating& rating = peers.rating;
  return say(rating.scale == human::RatingScale::Fide ? "players.fide" : "players",
             {{"rating", rating.in_words()}, {"scale", std::string(name(rating.scale))}});
}

/// In tenths where the rating is well known, and else in a word.
std::string share_in_words(std::string key, const Peers& peers, double share) {
  key += !peers.rating.is_little_known() ? "tenths" : share > 0.6 ? "most" : share > 0.3 ? "many" : "some";
  return say(key, {{"tenths", std::to_string(std::clamp(std::lround(share * 10), 1L, 9L))}});
}

std::string say_share(std::string_view key, const Peers& peers, double share) {
  Slots slots{{"players", players(peers)}};
  const bool is_all = share >= 0.95 && !peers.rating.is_little_known();
  slots["share"] = is_all ? say("share.all") : share_in_words("share.", peers, share);
  return say(key, slots);
}

/// Where the second line wins too, nobody would speak of an only move, unless it is the one that mates.
Advice heading_of_only_move(const std::vector<analysis::Line>& lines, Advice otherwise = Advice::Strongest) {
  constexpr analysis::Score kStillWinning = analysis::Score::centipawns(250);
  if (!lines[0].score.mates() && lines.size() > 1 && lines[1].score >= kStillWinning) return otherwise;
  return lines[0].score <= kLostAnyway ? Advice::BestDefence : Advice::OnlyMove;
}

/// Of the move that has just been named.
std::string who_misses(const Peers& peers) {
  const double miss = *peers.real_miss_chance();
  if (miss < 0.05) return say("peers.find", {{"players", players(peers)}});
  std::string text = say_share("peers.miss", peers, miss);
  if (miss <= kHardMove || peers.rating.is_little_known()) return text;
  const auto from = peers.found_by_most_from();
  const std::string rating = from ? std::to_string(std::max(*from, peers.rating.own / 50 * 50 + 50)) : "";
  return sentences({text, say("peers.found-from", {{"rating", rating}})});
}

/// Says nothing unless peers share the mistake, or hardly ever make one here.
std::string who_goes_wrong(const Peers& peers, Move played) {
  constexpr double kShared = 0.35;
  constexpr double kSlip = 0.05;
  const double wrong = peers.mistake_chance_with(played);
  if (wrong < kSlip) return say("peers.slip", {{"players", players(peers)}});
  return wrong < kShared ? "" : say_share("peers.wrong", peers, wrong);
}

std::string warning_of(const Trap& trap, const Peers& peers, bool are_named_already) {
  const explain::Explanation& why = trap.why;
  return say("trap", {{"move", to_san(why.position(), trap.move())},
                      {"share", share_in_words("chosen-by.", peers, trap.chance)},
                      {"players", are_named_already ? "" : players(peers)},
                      {"verdict", explain::verdict_in_words(why)}});
}

std::string note_on_error(const MoveReview& move, const Peers& peers) {
  const analysis::MoveLabels& labels = move.labels;
  const Advice advice = labels.only_move ? heading_of_only_move(move.lines, Advice::BestWas) : Advice::BestWas;
  const bool has_one_answer = labels.only_move || labels.missed_mate;
  std::vector<std::string> all{labels.judgement ? say(std::string("judgement.").append(name(*labels.judgement))) : "",
                               explain::in_words(*move.why, advice, has_one_answer ? who_misses(peers) : "")};
  if (move.is_mistake() && !has_one_answer) all.push_back(who_goes_wrong(peers, move.played));
  if (move.is_mistake()) all.push_back(time_sentence(move.time));
  return sentences(all);
}

std::string note_on_find(const MoveReview& move, const Peers& peers) {
  if (!move.labels.only_move) return explain::advice_in_words(Advice::GoodSacrifice, *move.found);
  return sentences({explain::advice_in_words(heading_of_only_move(move.lines), *move.found), who_misses(peers),
                    move.rival ? explain::rival_in_words(*move.rival) : ""});
}

}  // namespace

std::string note_on(const MoveReview& move) {
  if (!move.peers) return "";
  const Peers& peers = *move.peers;
  return sentences({move.why ? note_on_error(move, peers) : "", move.found ? note_on_find(move, peers) : "",
                    move.trap ? warning_of(*move.trap, peers, move.labels.only_move && (move.found || move.why)) : ""});
}

std::string note_on(const PositionReview& position) {
  if (position.is_over()) return say(position.history.current().in_check() ? "checkmate" : "stalemated");
  if (position.peers.forecast.moves.size() == 1) return explain::advice_in_words(Advice::OneLegalMove, position.best);

  return sentences({explain::advice_in_words(
                        position.only_move ? heading_of_only_move(position.search.lines) : Advice::Best, position.best),
                    position.only_move ? who_misses(position.peers) : say("not-only"),
                    position.trap ? warning_of(*position.trap, position.peers, position.only_move) : ""});
}

std::string question_on(const MoveReview& move) {
  const std::string side(name(move.mover()));
  if (move.why) return say("question.better", {{"side", side}, {"move", to_san(move.position, move.played)}});
  if (move.found) return say(move.labels.only_move ? "question.only" : "question.sacrifice", {{"side", side}});
  return say("question.trap", {{"side", side}, {"move", to_san(move.position, move.trap->move())}});
}

std::string answer_to(const MoveReview& move, const explain::ExplainedLine& best) {
  if (!move.labels.only_move) return explain::advice_in_words(Advice::BestIs, best);
  return sentences({explain::advice_in_words(heading_of_only_move(move.lines), best), who_misses(*move.peers)});
}

std::string move_title(const Position& position, Move move, std::optional<Glyph> glyph) {
  return fmt::format("{} {}{}", move_number_text(position), to_san(position, move), glyph ? sign_of(*glyph) : "");
}

std::string time_sentence(const MoveTime& time) {
  constexpr double kShortOfTime = 20;  // seconds
  constexpr double kLongOvertime = 10;
  constexpr double kWorthSaying = 2.5;
  const auto in_words = [](std::optional<double> seconds) { return seconds ? duration_in_words(*seconds) : ""; };
  const Slots slots{{"spent", in_words(time.spent)}, {"left", in_words(time.left)}, {"usual", in_words(time.usual)}};
  if (time.left && *time.left < kShortOfTime) return say("clock.short", slots);
  if (time.is_hasty() && *time.usual - *time.spent >= kWorthSaying) return say("clock.hasty", slots);
  return time.overtime() >= kLongOvertime ? say("clock.long", slots) : "";
}

std::string duration_in_words(double seconds) {
  if (seconds < 1) return say("time.instant");
  const bool in_minutes = seconds >= 90;
  const long count = std::lround(in_minutes ? seconds / 60 : seconds);
  return say(in_minutes   ? "time.minutes"
             : count == 1 ? "time.second"
                          : "time.seconds",
             {{"count", std::to_string(count)}});
}

}  // namespace blindspot::review
