#include "core/review/story.hpp"

#include <algorithm>

#include "core/chess/game_facts.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/explain/idea_id.hpp"
#include "core/review/story_errors.hpp"

namespace blindspot::review {
namespace {

using Moves = std::span<const MoveReview>;

std::optional<Color> winner_of(const Game& game, const Position& last) {
  if (is_checkmate(last)) return !last.turn();
  for (const Color side : kColors) {
    if (points_of(game, side) == 1.0) return side;
  }
  return std::nullopt;
}

std::optional<std::size_t> hardest_find(Moves moves, Color side) {
  constexpr double kHardEnough = 0.35;
  const MoveReview* hardest = nullptr;
  const auto hardness = [](const MoveReview& move) {
    return move.is_sacrifice ? 1 : move.real_miss_chance().value_or(0);
  };
  for (const MoveReview& move : moves) {
    if (move.mover() != side || !move.found || !move.found->idea || move.best().score <= kLostAnyway) continue;
    const explain::Idea& idea = *move.found->idea;
    const bool has_a_point = explain::is_concrete(idea) && (idea.ply == 0 || idea.id != explain::IdeaId::Combination);
    const bool is_owed_a_piece =
        move.ply > 0 && moves[move.ply - 1].position.victim(moves[move.ply - 1].played) > Role::Pawn;
    if (!has_a_point || move.position.in_check() || is_owed_a_piece) continue;
    if (hardness(move) >= (hardest != nullptr ? hardness(*hardest) : kHardEnough)) hardest = &move;
  }
  return hardest != nullptr ? std::optional(hardest->ply) : std::nullopt;
}

/// The greatest error of the opponent's that the side punished, by more than taking back.
std::optional<std::size_t> best_punishment(Color side, const Course& course, Moves moves) {
  std::optional<std::size_t> punished;
  for (std::size_t ply = 0; ply + 1 < moves.size(); ++ply) {
    const double least = punished ? course.loss(*punished) : analysis::least_drop(analysis::Judgement::Blunder);
    const MoveReview& answer = moves[ply + 1];
    const bool takes_back =
        moves[ply].position.victim(moves[ply].played) && answer.played.to() == moves[ply].played.to();
    const bool is_followed_up = ply + 3 >= moves.size() || !moves[ply + 3].is_error();
    if (answer.mover() == side && course.loss(ply) >= least && answer.played == answer.best().move() && !takes_back &&
        is_followed_up)
      punished = ply;
  }
  return punished;
}

std::optional<Credit> credit_for(Color side, const Story& story, const Course& course, Moves moves) {
  constexpr std::size_t kOpening = 24;  // plies
  constexpr std::size_t kWhile = 6;
  const auto first_mistake_from = [&](std::size_t ply) {
    while (ply < moves.size() &&
           !(moves[ply].mover() == side && (moves[ply].is_mistake() || moves[ply].labels.missed_mate)))
      ++ply;
    return ply;
  };
  if (const auto ply = hardest_find(moves, side)) return Credit{side, Credit::Kind::Find, *ply};
  if (const auto ply = story.is_wild ? std::nullopt : best_punishment(side, course, moves))
    return Credit{side, Credit::Kind::Punishment, *ply + 1};
  const std::size_t clean = first_mistake_from(0);
  if (story.winner == side && clean == moves.size() && clean >= kOpening) return Credit{side, Credit::Kind::CleanGame};
  if (const StoryError* turn = story.turning_point(); turn != nullptr && story.winner == side) {
    if (turn->ply + kWhile < moves.size() && first_mistake_from(turn->ply) == moves.size())
      return Credit{side, Credit::Kind::Conversion};
  }
  const auto was_lost = [&](const Spell& spell) { return spell.side != side && spell.is_winning && spell.lost_by; };
  if (story.winner != !side && std::any_of(story.spells.begin(), story.spells.end(), was_lost))
    return Credit{side, Credit::Kind::Comeback};
  const bool starts_well = !story.is_wild && clean > kOpening + 2 && course.chances(side, kOpening) >= 45;
  return starts_well && moves[0].position.move_number() == 1 ? std::optional(Credit{side, Credit::Kind::CleanStart})
                                                             : std::nullopt;
}

Lesson clock_lesson(Color side, Moves moves) {
  Lesson lesson{side, Lesson::Kind::Clock};
  double most = 20;  // seconds; less is not what lost the game
  for (const MoveReview& move : moves) {
    if (move.mover() != side || move.time.overtime() <= most) continue;
    most = move.time.overtime();
    lesson.plies = {move.ply};
  }
  return lesson;
}

std::optional<Lesson> polish_for(Color side, Moves moves) {
  const auto weight = [](const MoveReview& move) {
    return move.labels.missed_mate ? 20.0 / *move.best().score.mate() : move.loss();
  };
  const MoveReview* worst = nullptr;
  for (const MoveReview& move : moves) {
    if (move.mover() != side || !move.why || move.why->reason() == nullptr) continue;
    if (worst == nullptr || weight(move) > weight(*worst)) worst = &move;
  }
  if (worst == nullptr || worst->labels.judgement == analysis::Judgement::Blunder) return std::nullopt;
  return Lesson{.side = side, .kind = Lesson::Kind::Polish, .plies = {worst->ply}};
}

/// From the weightiest of the side's errors that the story tells. A side that made none learns from the opponent's.
std::optional<Lesson> lesson_for(Color side, const Story& story, Moves moves) {
  const double chances = moves.back().after.seen_by(side).win_percent();
  const bool has_flagged =
      story.ending == GameEnding::Time && (story.winner ? story.winner != side : moves.back().mover() != side);
  if (has_flagged && chances > (story.winner ? 38 : 62)) return clock_lesson(side, moves);
  if (story.winner == !side && story.ending == GameEnding::Resignation && chances > 38)
    return Lesson{side, Lesson::Kind::Resigning};
  const auto weight = [&](const StoryError& error) {
    constexpr double kOwn = 1000;
    const bool had_a_price = error.part == StoryError::Part::TurningPoint || error.part == StoryError::Part::Punished;
    const explain::Idea* reason = error.why.reason();
    const double clarity = reason == nullptr ? 0.4 : explain::is_concrete(*reason) ? 1 : 0.6;
    const double loss = analysis::drop(error.why.before, error.why.after);
    return (moves[error.ply].mover() == side ? kOwn : 0) + loss * (had_a_price ? 1.5 : 1) * clarity;
  };
  const auto error = std::max_element(story.errors.begin(), story.errors.end(),
                                      [&](const StoryError& a, const StoryError& b) { return weight(a) < weight(b); });
  if (error == story.errors.end()) return polish_for(side, moves);
  const MoveReview& move = moves[error->ply];
  if (move.mover() != side) {
    const bool is_telling = error->why.reason() != nullptr && explain::is_concrete(*error->why.reason());
    if (auto polish = polish_for(side, moves); polish || !is_telling || story.winner != side) return polish;
  }
  constexpr double kNoTime = 15;  // seconds
  if (move.mover() == side && move.time.left.value_or(kNoTime) < kNoTime)
    return Lesson{.side = side, .kind = Lesson::Kind::TimeTrouble, .plies = {move.ply}};
  Lesson lesson{side, Lesson::Kind::Habit, habit_against(error->why), {error->ply}};
  for (const StoryError& other : story.errors) {
    const bool is_alike = moves[other.ply].mover() == side && moves[error->ply].mover() == side &&
                          habit_against(other.why) == lesson.habit;
    if (is_alike && other.ply != error->ply) lesson.plies.push_back(other.ply);
  }
  return lesson;
}

/// The side that has most to learn, where the game is nobody's in particular.
Color pupil_of(const Story& story, Moves moves) {
  if (story.winner) return !*story.winner;
  if (!story.errors.empty()) return moves[story.errors[0].ply].mover();
  const auto loses_less = [](const MoveReview& a, const MoveReview& b) { return a.loss() < b.loss(); };
  return std::max_element(moves.begin(), moves.end(), loses_less)->mover();
}

}  // namespace

const StoryError* Story::error_at(std::size_t ply) const {
  const auto error =
      std::find_if(errors.begin(), errors.end(), [&](const StoryError& told) { return told.ply == ply; });
  return error == errors.end() ? nullptr : &*error;
}

Story story_of(const Game& game, Moves moves, std::optional<Color> player, const StorySearches& searches) {
  Story story{.player = player, .ending = ending_of(game), .winner = winner_of(game, game.history().current())};
  if (moves.empty()) return story;
  const Course course(moves);
  story.spells = course.spells();
  const auto is_long = [&](const Spell& spell) {
    return 5 * (spell.lost_by.value_or(moves.size()) - spell.first) > 3 * moves.size();
  };
  story.is_wild = course.changes_of_lead() >= 3 && std::none_of(story.spells.begin(), story.spells.end(), is_long);
  choose_errors(story, game.history(), course, moves, searches);
  const Color pupil = player.value_or(pupil_of(story, moves));
  story.credit = credit_for(player.value_or(!pupil), story, course, moves);
  story.lesson = lesson_for(pupil, story, moves);
  return story;
}

}  // namespace blindspot::review
