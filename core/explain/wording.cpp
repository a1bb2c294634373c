#include "core/explain/wording.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/idea_id.hpp"
#include "core/explain/idea_wording.hpp"
#include "core/explain/standing.hpp"

namespace blindspot::explain {
namespace {

/// What adds little is left out of a text that would have more words than this.
constexpr std::size_t kMostWords = 30;

std::string flaw_of(const Explanation& why) { return why.flaw ? flaw_in_words(*why.flaw, why.position().turn()) : ""; }

bool is_temptation(const Idea& flaw) {
  return flaw.id == IdeaId::PawnGrab || flaw.id == IdeaId::IdleCheck || flaw.id == IdeaId::TooSoon;
}

/// The man that the flaw has named with its square.
std::optional<Man> named_man(const Explanation& why) {
  const bool names_one = why.flaw && (why.flaw->id == IdeaId::LeftHanging || why.flaw->id == IdeaId::MovedDefender ||
                                      why.flaw->id == IdeaId::BlockedDefender);
  return names_one ? std::optional(why.flaw->men[0]) : std::nullopt;
}

std::string advice_sentence(Advice advice, const std::string& better) {
  constexpr std::array<std::string_view, 11> kKeys{"best-was",       "best-is",      "better-is",   "best",
                                                   "only-move",      "best-defence", "strongest",   "one-legal-move",
                                                   "good-sacrifice", "solution",     "only-defence"};
  return say(kKeys[static_cast<std::size_t>(advice)], {{"better", better}});
}

bool names_two_moves(const ExplainedLine& line) { return line.idea && line.idea->ply > 0; }

/// Whether the point is the reply that the player did not look at. A man that is simply taken needs no more words.
bool turns_on_expectation(const Explanation& why) {
  if (!why.expected || names_two_moves(why.refutation) || why.refutation.idea->id == IdeaId::InBetweenMove)
    return false;
  if (why.refutation.line.start.victim(*why.expected)) return true;
  return is_concrete(*why.refutation.idea) && (!why.flaw || is_temptation(*why.flaw));
}

std::string allowed_in_words(const Explanation& why) {
  const ExplainedLine& reply = why.refutation;
  const bool repeats_flaw =
      reply.idea && why.flaw && topic_of(why.flaw->id) == Topic::Trade && topic_of(reply.idea->id) == Topic::Trade;
  if (!reply.idea || repeats_flaw || (why.lead == Explanation::Lead::Flaw && is_modest(*reply.idea)))
    return flaw_of(why);
  Slots slots{{"flaw", flaw_of(why)},
              {"reply", chance_in_words(reply)},
              {"move", first_move_of(reply)},
              {"does", aim_in_words(reply, named_man(why))}};
  const Position& start = reply.line.start;
  // Two sides' moves may be written alike.
  if (slots["move"] == to_san(why.position(), why.played) || slots["move"] == first_move_of(why.better)) {
    for (const char* slot : {"move", "reply"}) {
      if (slots[slot].starts_with(first_move_of(reply)))
        slots[slot] = say("move.theirs", {{"side", std::string(name(start.turn()))}, {"move", slots[slot]}});
    }
  }
  if (turns_on_expectation(why)) {
    slots["expected"] = to_san(start, *why.expected);
    slots["reply"] = move_in_words(reply);
    const bool is_forcing = start.victim(reply.line.moves[0]) || reply.line.after(1).in_check();
    if (standing_of(why.before) < Standing::Level) return say("why.expected.worse", slots);
    return say(is_forcing && start.victim(*why.expected) ? "why.comes-first" : "why.expected", slots);
  }
  if (why.flaw && why.flaw->id == IdeaId::IgnoredThreat) return say("why.threat", slots);
  const bool only_takes_it = why.flaw && !why.flaw->men.empty() && topic_of(why.flaw->id) == Topic::Oversight &&
                             (reply.idea->id == IdeaId::Capture || reply.idea->id == IdeaId::CaptureWithCheck) &&
                             reply.idea->men[0] == why.flaw->men[0];
  if (only_takes_it) return say("why.takes-it", slots);
  // A colon says that the reply shows what is wrong with the move.
  const bool shows_flaw = why.flaw && !is_temptation(*why.flaw) &&
                          (topic_of(why.flaw->id) == Topic::Oversight || why.flaw->id == IdeaId::RushedPawn ||
                           topic_of(why.flaw->id) == topic_of(reply.idea->id));
  const bool is_one_deed = !names_two_moves(reply) && result_in_words(*reply.idea).empty();
  return say(shows_flaw && is_one_deed ? "why.flaw-and-move" : "why.allows", slots);
}

/// With what it keeps, if nothing more is known of it.
std::string better_in_words(const Explanation& why) {
  if (why.better.idea) return chance_in_words(why.better);
  const std::string keeps = say(std::string("keeps.").append(name(standing_of(why.before))));
  return say("move.which", {{"move", first_move_of(why.better)}, {"does", keeps}});
}

/// Empty if the standing stays as it was, short of won or lost.
std::string cost_in_words(const Explanation& why) {
  if (why.kind == Explanation::Kind::AllowsMate) return "";
  const Standing was = standing_of(why.before);
  const Standing is = std::min(was, standing_of(why.after));
  if (was == Standing::Winning && why.after == analysis::Score() && why.kind == Explanation::Kind::AllowsDraw)
    return say("cost.win-to-draw");
  if (why.before.is_tablebase_draw() && is == Standing::Lost) return say("cost.draw-to-loss");
  const auto word = [](Standing standing) { return say(std::string("standing.").append(name(standing))); };
  const Slots slots{{"side", std::string(name(why.position().turn()))}, {"was", word(was)}, {"is", word(is)}};
  if (was != is) return say("cost", slots);
  return is == Standing::Lost ? say("cost.lost", slots) : is == Standing::Winning ? say("cost.winning", slots) : "";
}

/// The better move as it is given beside a refutation, so that a text names three moves at most.
ExplainedLine better_beside_refutation(const Explanation& why) {
  ExplainedLine better = why.better;
  const bool has_two_already = names_two_moves(why.refutation) || turns_on_expectation(why);
  if (has_two_already && names_two_moves(better)) better.idea.reset();
  return better;
}

/// Beside a missed chance. One that wins something is not watered down by a lesser point.
bool refutation_adds_something(const Explanation& why) {
  const ExplainedLine& reply = why.refutation;
  if (!reply.idea || is_modest(*reply.idea) || (names_two_moves(reply) && names_two_moves(why.better))) return false;
  if (!why.better.idea || !is_concrete(*why.better.idea)) return true;
  if (why.better.kind == Outcome::Kind::Mate) return reply.kind == Outcome::Kind::Mate || reply.gain > 2;
  return is_concrete(*reply.idea) || (why.better.gain == 1 && reply.idea->ply == 0);
}

/// Whether the text begins with what the move does or allows. That says more than an aim of the better move which wins
/// nothing.
bool begins_with_the_move(const Explanation& why) {
  const bool is_weak = !why.better.idea || !is_concrete(*why.better.idea);
  return !why.turns_on_better_move() || (is_weak && refutation_adds_something(why));
}

/// The sentences of an explanation but for the cost. One of the two names the better move.
struct Parts {
  std::string first;
  std::string second;
  bool first_names_better = false;
};

/// The only move has a sentence of its own, and is not named twice.
Parts missed_only_move(const Explanation& why, Advice advice) {
  const auto sentence_on = [&](const std::string& reason) {
    return try_to_say("reason", {{"played", to_san(why.position(), why.played)}, {"reason", reason}});
  };
  const std::string result = why.lead == Explanation::Lead::Better ? result_in_words(*why.better.idea) : "";
  if (!result.empty() && !refutation_adds_something(why))
    return {sentence_on(say("why.misses", {{"better", result}})), advice_sentence(advice, first_move_of(why.better))};
  const std::string only_move =
      advice_sentence(advice, why.better.idea ? move_in_words(why.better) : better_in_words(why));
  if (refutation_adds_something(why)) return {only_move, sentence_on(allowed_in_words(why)), true};
  // Something must say that the move was not played.
  const bool is_clear = !why.flaw && !cost_in_words(why).empty();
  return {only_move, is_clear ? "" : sentence_on(say("why.instead", {{"flaw", flaw_of(why)}})), true};
}

std::size_t word_count(const std::vector<std::string>& all) { return words(sentences(all)).size(); }

Parts parts_of(const Explanation& why, Advice advice) {
  const std::string point = reason_sentence(to_san(why.position(), why.played), why);
  if (begins_with_the_move(why))
    return {point, advice_sentence(advice, move_in_words(better_beside_refutation(why), named_man(why)))};
  if (advice == Advice::OnlyMove || advice == Advice::BestDefence) return missed_only_move(why, advice);
  if (!refutation_adds_something(why)) return {point, "", true};
  const std::string also = say("also-allows", {{"reply", chance_in_words(why.refutation)}});
  const bool fits = is_concrete(*why.refutation.idea) || word_count({point, also}) <= kMostWords + 4;
  return {point, fits ? also : "", true};
}

}  // namespace

std::string advice_in_words(Advice advice, const ExplainedLine& line) {
  return advice_sentence(advice, move_in_words(line));
}

std::string reason_in_words(const Explanation& why) {
  if (begins_with_the_move(why)) return allowed_in_words(why);
  const bool is_missed = why.lead == Explanation::Lead::Better || (why.better.idea && !is_modest(*why.better.idea) &&
                                                                   topic_of(why.better.idea->id) != Topic::Defence);
  return say(is_missed ? "why.misses" : "why.unknown", {{"flaw", flaw_of(why)}, {"better", better_in_words(why)}});
}

std::string reason_sentence(const std::string& played, const Explanation& why) {
  return say("reason", {{"played", played}, {"reason", reason_in_words(why)}});
}

std::string verdict_in_words(const Explanation& why) {
  const ExplainedLine& reply = why.refutation;
  if (reply.line.moves.empty()) return reason_in_words(why);
  const std::string move = first_move_of(reply);
  const bool is_far_off = reply.gain == 1 && reply.collected > 4;
  const std::string lost = reply.idea && reply.idea->gain && !is_far_off ? gain_in_words(*reply.idea) : "";
  if (!lost.empty()) return say("verdict.loses", {{"gain", lost}, {"move", move}});
  if (reply.idea && !is_modest(*reply.idea) && !is_far_off)
    return say("why.allows", {{"reply", chance_in_words(reply)}});
  if (why.better.kind == Outcome::Kind::Mate) return say("verdict.misses-mate");
  if (why.lead == Explanation::Lead::Flaw) return flaw_of(why);
  const Standing was = standing_of(why.before);
  const Standing is = standing_of(why.after);
  const std::string_view key = is == Standing::Lost && was != is ? "verdict.lost"
                               : is >= Standing::Better          ? "verdict.less-lead"
                               : was >= Standing::Better         ? "verdict.no-lead"
                                                                 : "verdict.worse";
  return say(key, {{"move", move}});
}

std::string rival_in_words(const Explanation& why) {
  return say("next-best", {{"move", to_san(why.position(), why.played)}, {"verdict", verdict_in_words(why)}});
}

std::string in_words(const Explanation& why, Advice advice, const std::string& aside) {
  const auto [first, second, first_names_better] = parts_of(why, advice);
  std::string cost = cost_in_words(why);
  if (word_count({first, second, cost}) > kMostWords) cost.clear();
  return first_names_better ? sentences({first, aside, second, cost}) : sentences({first, second, aside, cost});
}

}  // namespace blindspot::explain
