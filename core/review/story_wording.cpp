#include "core/review/story_wording.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/chess/san.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/idea_wording.hpp"
#include "core/explain/standing.hpp"
#include "core/explain/wording.hpp"
#include "core/openings/book.hpp"
#include "core/review/note.hpp"
#include "core/review/story.hpp"

namespace blindspot::review {
namespace {

using explain::say;
using explain::Slots;
using Part = StoryError::Part;

std::string number_of(const MoveReview& move) { return std::to_string(move.position.move_number()); }
std::string numbered(const MoveReview& move) { return to_numbered_san(move.position, {&move.played, 1}); }
std::string side_name(Color side) { return std::string(name(side)); }

/// Speaks of the book only if the move that left it was already a mistake.
std::string opening_of(const GameReview& review) {
  if (!review.opening) return "";
  Slots slots{{"opening", std::string(review.opening->name)}, {"eco", std::string(review.opening->eco)}};
  const std::size_t left = openings::plies_in_book(review.history);
  const bool is_told = review.story.error_at(left) != nullptr || review.story.error_at(left + 1) != nullptr;
  if (left < review.moves.size() && review.moves[left].is_mistake() &&
      review.sides[review.moves[left].mover()].is_own && !is_told) {
    const MoveReview& move = review.moves[left];
    slots["side"] = side_name(move.mover());
    slots["move"] = numbered(move);
    slots["better"] = to_san(move.position, move.best().move());
  }
  return say("story.opening", slots);
}

/// A story passes over an edge that a note would name.
explain::Standing standing_in_story(analysis::Score score) {
  constexpr int kLead = 130;  // centipawns
  return std::abs(score.clamped()) < kLead ? explain::Standing::Level : explain::standing_of(score);
}

/// A sentence, and the ply that it speaks of.
using Event = std::pair<std::size_t, std::string>;

std::string spell_in_words(const Spell& spell, const GameReview& review) {
  Slots slots{{"side", side_name(spell.side)}, {"first", number_of(review.moves[spell.first])}};
  const StoryError* turn = review.story.turning_point();
  if (!spell.lost_by) return say(spell.is_winning && turn == nullptr ? "story.ahead.winning" : "story.ahead", slots);
  if (review.story.error_at(*spell.lost_by) == nullptr) slots["last"] = number_of(review.moves[*spell.lost_by]);
  return say(spell.is_winning ? "story.spell.winning" : "story.spell", slots);
}

/// For a game in which nobody had a lead before the first error that is told.
std::string calm_start_of(const GameReview& review) {
  constexpr std::size_t kWhile = 18;  // plies
  constexpr int kLead = 200;          // centipawns
  std::size_t end = review.moves.size();
  for (const StoryError& error : review.story.errors) end = std::min(end, error.ply);
  const StoryError* first = review.story.error_at(end);
  if (first != nullptr && standing_in_story(first->why.before) != explain::Standing::Level) return "";
  const auto so_far = std::span(review.moves).first(end);
  const auto is_calm = [](const MoveReview& move) {
    return std::abs(move.after.seen_by(Color::White).clamped()) < kLead;
  };
  const bool had_a_lead = !review.story.spells.empty() && review.story.spells[0].first < end;
  if (end < kWhile || had_a_lead || !std::all_of(so_far.begin(), so_far.end(), is_calm)) return "";
  return say("story.level", {{"last", end < review.moves.size() ? number_of(review.moves[end]) : ""}});
}

/// Who stood better, and when. An error that began a lead says so itself.
std::vector<Event> course_of(const GameReview& review) {
  const Story& story = review.story;
  std::vector<Event> all{{0, story.is_wild ? say("story.swings") : calm_start_of(review)}};
  const auto is_players_lost_win = [&](const Spell& spell) {
    return spell.side == story.player && spell.is_winning && spell.lost_by;
  };
  std::vector<Spell> spells = story.spells;
  std::erase_if(spells, [&](const Spell& spell) {
    const auto begins_it = [&](const StoryError& error) {
      return review.moves[error.ply].mover() != spell.side && error.part != Part::Escape &&
             error.ply + 2 >= spell.first && error.ply <= spell.first + 2;
    };
    const bool follows_turn = story.turning_point() != nullptr && spell.first > story.turning_point()->ply;
    if (is_players_lost_win(spell)) return false;
    return follows_turn || (story.is_wild && !spell.is_winning) ||
           std::any_of(story.errors.begin(), story.errors.end(), begins_it);
  });
  const auto weight = [&](const Spell& spell) {
    return (spell.lost_by.value_or(review.moves.size()) - spell.first) * (is_players_lost_win(spell) ? 16
                                                                          : spell.is_winning         ? 4
                                                                                                     : 1);
  };
  std::stable_sort(spells.begin(), spells.end(), [&](const Spell& a, const Spell& b) { return weight(a) > weight(b); });
  spells.resize(std::min<std::size_t>(spells.size(), story.errors.size() > 2 ? 1 : 2));
  for (const Spell& spell : spells) all.emplace_back(spell.first, spell_in_words(spell, review));
  return all;
}

/// The key of the sentence that brings an error in, by what it changed.
std::string_view frame_of(const StoryError& error) {
  using explain::Standing;
  const Standing was = standing_in_story(error.why.before);
  const Standing is = standing_in_story(error.why.after);
  switch (error.part) {
    case Part::TurningPoint: return was >= Standing::Better ? "story.turn.ahead" : "story.turn";
    case Part::Escape:
      return error.why.turns_on_better_move() && is >= Standing::Level ? "story.chance" : "story.escape";
    case Part::Miss: return "story.miss";
    case Part::Punished: break;
  }
  if (is == Standing::Winning || (was == Standing::Better && is == was)) return "story.chance";
  if (was == Standing::Winning) return "story.win-lost";
  if (was == Standing::Better) return "story.lead-lost";
  if (is == Standing::Level) return "story.wrong";
  return was == Standing::Level ? "story.trouble" : "story.worse";
}

/// The next move was a mistake that the story does not tell, and was no other way to take the same man.
bool is_reply_overlooked(const StoryError& error, const GameReview& review) {
  const std::size_t next = error.ply + 1;
  return next < review.moves.size() && review.moves[next].is_mistake() && review.story.error_at(next) == nullptr &&
         error.why.refutation.idea && review.moves[next].played.to() != error.why.refutation.line.moves[0].to();
}

std::string error_in_words(const StoryError& error, const GameReview& review) {
  const MoveReview& move = review.moves[error.ply];
  const explain::Explanation& why = error.why;
  // The reasons of the player's own errors and of the turning point are given in full.
  const bool is_own = review.story.player == move.mover();
  const bool is_brief =
      !is_own && error.part != Part::TurningPoint && !why.turns_on_better_move() && why.refutation.gain > 1;
  Slots slots{{"side", side_name(move.mover())},
              {"number", number_of(move)},
              {"position", say(std::string("position.").append(name(explain::standing_of(why.before))))},
              {"played", to_san(move.position, move.played) + std::string(sign_of(glyph_of(error.judgement)))},
              {"reason", is_brief ? explain::verdict_in_words(why) : explain::reason_in_words(why)}};
  if (error.part == Part::Miss) slots["gift"] = numbered(review.moves[error.ply - 1]);
  const StoryError* before = error.ply > 0 ? review.story.error_at(error.ply - 1) : nullptr;
  const bool is_named_already = before != nullptr && why.turns_on_better_move() &&
                                !before->why.refutation.line.moves.empty() &&
                                before->why.refutation.line.moves[0] == why.better.line.moves[0];
  if (is_named_already) slots["reason"] = say("why.misses", {{"better", explain::first_move_of(why.better)}});
  const bool tells_reply = !why.turns_on_better_move() && error.part != Part::Escape;
  const bool went_unseen = tells_reply && error.part != Part::Miss && is_reply_overlooked(error, review);
  return explain::sentences(
      {say(frame_of(error), slots),
       is_own && tells_reply ? say("best-was", {{"better", explain::first_move_of(why.better)}}) : "",
       went_unseen ? say("story.unseen",
                         {{"opponent", side_name(!move.mover())}, {"reply", explain::first_move_of(why.refutation)}})
                   : ""});
}

std::string blow_in_words(const Blow& blow, const GameReview& review) {
  const MoveReview& move = review.moves[blow.ply];
  const StoryError* error = blow.ply > 0 ? review.story.error_at(blow.ply - 1) : nullptr;
  const bool is_explained = error != nullptr && !error->why.turns_on_better_move() && error->why.refutation.idea &&
                            error->why.refutation.line.moves[0] == move.played;
  return say(blow.settled ? "story.blows" : "story.blow",
             {{"side", side_name(move.mover())},
              {"gain", explain::in_words(blow.spoils)},
              {"piece", std::string(name(blow.spoils.promotes.value_or(Role::Queen)))},
              {"move", numbered(move)},
              {"last", numbered(review.moves[blow.settled.value_or(blow.ply)])},
              {"does", is_explained ? "" : explain::aim_in_words(blow.line)}});
}

bool was_outplayed(const Story& story) {
  if (!story.errors.empty() || !story.winner || story.spells.empty()) return false;
  const Spell& last = story.spells.back();
  return !last.lost_by && last.side == story.winner && last.first > 0;
}

/// A move that gives the mate, or that wins the material, has a sentence already.
bool is_told_otherwise(const Credit& credit, const GameReview& review) {
  const auto is_that_move = [&](const Blow& blow) { return blow.ply == credit.ply; };
  const Story& story = review.story;
  return credit.ply > 0 && (std::any_of(story.blows.begin(), story.blows.end(), is_that_move) ||
                            (credit.ply + 1 == review.moves.size() && story.ending == GameEnding::Checkmate));
}

std::string credit_of(const GameReview& review) {
  const auto [side, kind, ply] = *review.story.credit;
  const MoveReview& move = review.moves[ply];
  Slots slots{{"side", side_name(side)}, {"move", numbered(move)}};
  switch (kind) {
    case Credit::Kind::Find:
      if (ply > 0 && review.story.error_at(ply - 1) != nullptr) return say("story.credit.punished-turn", slots);
      slots["does"] = explain::aim_in_words(*move.found);
      return say("story.credit.find", slots);
    case Credit::Kind::Punishment: {
      const MoveReview& error = review.moves[ply - 1];
      const bool is_told = review.story.error_at(error.ply) != nullptr;
      slots["error"] = numbered(error);
      return say(is_told ? "story.credit.punished-turn" : "story.credit.punished", slots);
    }
    case Credit::Kind::Conversion: return say("story.credit.conversion", slots);
    case Credit::Kind::Comeback: return say("story.credit.comeback", slots);
    case Credit::Kind::CleanGame: return say("story.credit.clean", slots);
    case Credit::Kind::CleanStart: break;
  }
  return say("story.credit.start", slots);
}

std::string ending_of(const GameReview& review) {
  const Story& story = review.story;
  const MoveReview& last = review.moves.back();
  const Color ahead = last.after.seen_by(Color::White).clamped() >= 0 ? Color::White : Color::Black;
  const Color side = story.winner ? !*story.winner : story.ending == GameEnding::Time ? !last.mover() : ahead;
  const explain::Standing standing = explain::standing_of(last.after.seen_by(side));
  Slots slots{{"number", number_of(last)}, {"side", side_name(side)}, {"opponent", side_name(!side)}};
  slots["position"] = say(std::string("position.").append(name(standing)));
  const MoveReview* before = review.moves.size() > 1 ? &review.moves[review.moves.size() - 2] : nullptr;
  slots["move"] = numbered(last);
  if (standing != explain::Standing::Lost) slots["unlost"] = slots["position"];
  if (before != nullptr && before->is_mistake() && story.error_at(before->ply) == nullptr)
    slots["error"] = numbered(*before);
  if (!story.winner && standing != explain::Standing::Level) slots["lead"] = slots["position"];
  return say(std::string(story.winner ? "story.end." : "story.draw.").append(name(story.ending)), slots);
}

/// "move 12", "moves 12, 19 and 23"
std::string moves_in_words(std::span<const std::size_t> plies, const GameReview& review) {
  constexpr std::size_t kMost = 3;
  const std::set<std::size_t> in_order(plies.begin(),
                                       plies.begin() + static_cast<std::ptrdiff_t>(std::min(plies.size(), kMost)));
  Slots slots;
  char slot = 'a';
  for (const std::size_t ply : in_order) slots[{slot++}] = number_of(review.moves[ply]);
  return say("story.moves", slots);
}

std::string lesson_of(const GameReview& review) {
  if (!review.story.lesson) return "";
  const auto& [side, kind, habit, plies] = *review.story.lesson;
  Slots slots{{"side", side_name(side)}};
  if (!plies.empty()) slots["moves"] = moves_in_words(plies, review);
  if (kind == Lesson::Kind::Resigning) return say("story.lesson.resigned", slots);
  if (kind == Lesson::Kind::Clock) {
    if (plies.empty()) return say("story.lesson.clock", slots);
    slots["time"] = duration_in_words(*review.moves[plies[0]].time.spent);
    slots["usual"] = duration_in_words(*review.moves[plies[0]].time.usual);
    return say("story.lesson.clock", slots);
  }
  if (kind == Lesson::Kind::TimeTrouble) {
    slots["time"] = duration_in_words(*review.moves[plies[0]].time.left);
    return say("story.lesson.no-time", slots);
  }
  if (kind == Lesson::Kind::Polish) {
    const MoveReview& move = review.moves[plies[0]];
    slots["sentence"] = explain::reason_sentence(numbered(move), *move.why);
    return say("story.lesson.polish", slots);
  }
  const explain::Explanation& why = review.story.error_at(plies[0])->why;
  slots["played"] = to_san(why.position(), why.played);
  slots["better"] = explain::key_move_of(why.better);
  if (!why.refutation.line.moves.empty()) slots["reply"] = explain::key_move_of(why.refutation);
  slots["key"] = why.turns_on_better_move() || why.refutation.line.moves.empty() ? slots["better"] : slots["reply"];
  const bool is_about_flaw = habit == Habit::AttackedMen;
  const explain::Idea* about = is_about_flaw ? &*why.flaw : why.reason();
  if (about != nullptr && !about->men.empty()) slots["man"] = explain::in_words(about->men[0]);
  if (why.position().turn() != side) slots["opponent"] = side_name(!side);
  slots["advice"] = say(std::string("habit.").append(name(habit)), slots);
  return say("story.lesson", slots);
}

}  // namespace

std::string figures_in_words(const GameReview& review) {
  Slots accuracy;
  Slots strength;
  for (const Color color : kColors) {
    const SideReview& side = review.sides[color];
    if (!side.is_reviewed()) continue;
    accuracy[to_lower(name(color))] = std::to_string(std::lround(*side.accuracy));
    if (side.played_like) strength[to_lower(name(color))] = side.rating.estimate_in_words(*side.played_like);
  }
  return explain::sentences(
      {explain::try_to_say("story.accuracy", accuracy), explain::try_to_say("story.strength", strength)});
}

std::string story_in_words(const GameReview& review) {
  if (review.moves.empty()) return "";
  const Story& story = review.story;
  const std::size_t end = review.moves.size();
  std::vector<Event> events = course_of(review);
  for (const StoryError& error : story.errors) events.emplace_back(error.ply, error_in_words(error, review));
  for (const Blow& blow : story.blows) events.emplace_back(blow.ply, blow_in_words(blow, review));
  if (was_outplayed(story)) events.emplace_back(end, say("story.no-turn"));
  if (story.credit && story.credit->kind == Credit::Kind::CleanStart) {
    events.emplace(events.begin(), 0, credit_of(review));
  } else if (story.credit && !is_told_otherwise(*story.credit, review)) {
    events.emplace_back(story.credit->ply == 0 ? end : story.credit->ply, credit_of(review));
  }
  std::stable_sort(events.begin(), events.end(), [](const Event& a, const Event& b) { return a.first < b.first; });
  std::vector<std::string> all{opening_of(review)};
  for (Event& event : events) all.push_back(std::move(event.second));
  const bool ends_by_error =
      !story.winner && story.error_at(end - 1) != nullptr && story.ending == GameEnding::Stalemate;
  if (!ends_by_error) all.push_back(ending_of(review));
  all.push_back(lesson_of(review));
  return explain::sentences(all);
}

std::string story_with_figures(const GameReview& review) {
  return explain::sentences({story_in_words(review), figures_in_words(review)});
}

}  // namespace blindspot::review
