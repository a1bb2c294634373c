#include "core/review/story_errors.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/idea.hpp"
#include "core/review/haul.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::review {
namespace {

using Part = StoryError::Part;

constexpr std::size_t kMostErrors = 3;
constexpr double kGreatSwing = 22;  // Win% points
/// Plies from an error to the first capture that it leads to.
constexpr std::size_t kSoon = 5;

Move key_move_of(const explain::Explanation& why) {
  const bool is_missed = why.turns_on_better_move() || why.refutation.line.moves.empty();
  return (is_missed ? why.better : why.refutation).line.moves[0];
}

bool has_a_point(const explain::Explanation& why) {
  return why.reason() != nullptr || why.refutation.idea || (why.better.idea && !explain::is_modest(*why.better.idea));
}

class ErrorChoice {
 public:
  ErrorChoice(Story& story, const History& game, const Course& course, std::span<const MoveReview> moves,
              const StorySearches& searches)
      : story_(story), game_(game), course_(course), moves_(moves), searches_(searches), hauls_(hauls_in(game)) {
    // A side that has been given something and stands no better has won nothing.
    std::erase_if(hauls_, [&](const Haul& haul) {
      const bool is_the_mate = haul.last + 1 == moves.size() && story.ending == GameEnding::Checkmate;
      const bool is_taken_back =
          haul.end == moves.size() && tactics::settled_gain(game.current()) > 1 && game.current().turn() != haul.side;
      return is_the_mate || is_taken_back || course.chances(haul.side, std::min(haul.last + 2, moves.size())) < 55;
    });
    for (const Haul& haul : hauls_) {
      if (const auto ply = cause_of(haul)) costs_[*ply] += haul.pawns;
    }
  }

  void choose() {
    tell_turning_point();
    if (story_.player) tell_costliest_of(*story_.player);
    const std::vector<Haul> hauls = chief_hauls();
    if (const auto cause = hauls.empty() ? std::nullopt : cause_of(hauls[0]);
        cause && weight(*cause) >= kGreatSwing / 2)
      tell(*cause, Part::Punished);
    tell_weightiest([&](std::size_t ply) { return weight(ply) >= kGreatSwing; }, Part::Punished);
    tell_gift();
    tell_weightiest([&](std::size_t ply) { return weight(ply) >= kGreatSwing; }, Part::Punished);
    for (const Color side : kColors) {
      if (!story_.player && (story_.winner ? side != story_.winner : story_.errors.empty())) tell_costliest_of(side);
    }
    for (const Haul& haul : hauls) {
      if (is_foretold(haul) || is_formality(haul)) continue;
      // Where an error comes between the blow and the end of the captures, it is the error that won them.
      auto blow = blow_behind(haul, game_);
      if (!blow || moves_[blow->ply].is_mistake()) continue;
      const auto comes_between = [&](const StoryError& error) {
        return error.ply >= blow->ply && error.ply < std::max(haul.end, blow->ply + 2);
      };
      if (std::none_of(story_.errors.begin(), story_.errors.end(), comes_between))
        story_.blows.push_back(std::move(*blow));
    }
  }

 private:
  /// What a move cost in the game as it went: Win% that did not come back, and the material that then fell.
  double weight(std::size_t ply) const {
    constexpr double kLost = 25;     // Win%
    constexpr double kForAPawn = 3;  // Win% points
    const auto cost = costs_.find(ply);
    const double material = cost == costs_.end() ? 0 : kForAPawn * std::min(cost->second, 6);
    return (course_.loss(ply) + material) * (course_.chances(moves_[ply].mover(), ply) <= kLost ? 0.4 : 1);
  }

  /// The loser's move, shortly before the captures, that lost most.
  std::optional<std::size_t> cause_of(const Haul& haul) const {
    std::optional<std::size_t> cause;
    for (std::size_t ply = haul.first - std::min(haul.first, kSoon); ply < haul.last; ++ply) {
      const double least = cause ? course_.loss(*cause) : analysis::least_drop(analysis::Judgement::Inaccuracy);
      if (moves_[ply].mover() != haul.side && course_.loss(ply) >= least) cause = ply;
    }
    return cause;
  }

  /// The first that belongs to the lead with which the game ended, and the largest, and the other side's largest.
  std::vector<Haul> chief_hauls() const {
    constexpr std::size_t kMost = 2;
    constexpr int kAPiece = 3;  // pawns
    const bool has_leader = !story_.spells.empty() && !story_.spells.back().lost_by;
    std::vector<Haul> rest = hauls_;
    std::vector<Haul> chief;
    const auto first = std::find_if(rest.begin(), rest.end(), [&](const Haul& haul) {
      return has_leader && haul.side == story_.spells.back().side && haul.last >= story_.spells.back().first;
    });
    if (first != rest.end()) {
      chief.push_back(*first);
      rest.erase(first);
    }
    // What falls in a game that is long decided is little news.
    const auto news = [&](const Haul& haul) { return is_decided_before(haul) ? haul.pawns - 2 : haul.pawns; };
    std::stable_sort(rest.begin(), rest.end(), [&](const Haul& a, const Haul& b) { return news(a) > news(b); });
    for (const Haul& haul : rest) {
      if (chief.size() < kMost && news(haul) >= (chief.empty() ? 2 : kAPiece)) chief.push_back(haul);
    }
    return chief;
  }

  bool is_decided_before(const Haul& haul) const {
    constexpr double kDecided = 90;  // Win%
    return course_.chances(haul.side, haul.first - std::min(haul.first, kSoon)) >= kDecided;
  }

  /// A new queen in a game that was won long before.
  bool is_formality(const Haul& haul) const { return moves_[haul.last].played.promotion() && is_decided_before(haul); }

  bool is_foretold(const Haul& haul) const {
    return std::any_of(story_.errors.begin(), story_.errors.end(), [&](const StoryError& error) {
      const int gain = error.why.refutation.gain;
      const bool names_a_gain = !error.why.turns_on_better_move() && gain > 1 && gain + 2 >= haul.pawns;
      const bool was_played = error.ply + 1 < moves_.size() && names_a_gain &&
                              moves_[error.ply + 1].played == error.why.refutation.line.moves[0];
      return was_played && moves_[error.ply].mover() != haul.side && haul.last > error.ply &&
             haul.first <= error.ply + kSoon;
    });
  }

  void tell_turning_point() {
    const std::optional<Color> victor = story_.ending == GameEnding::Unfinished ? course_.leader() : story_.winner;
    if (victor) {
      // A side that lost from a fair position lost to the clock, or to its own resignation.
      if (course_.leader() != victor) return;
      const std::size_t first = course_.last_open(*victor);
      std::vector<std::size_t> plies =
          ranked([&](std::size_t ply) { return ply >= first && moves_[ply].mover() != victor; },
                 [&](std::size_t ply) { return weight(ply); });
      // An error that cannot be explained gives way to one that is nearly as great.
      const auto is_unexplained = [&](std::size_t ply) { return moves_[ply].why && !has_a_point(*moves_[ply].why); };
      if (plies.size() > 1 && is_unexplained(plies[0]) && 2 * weight(plies[1]) >= weight(plies[0]))
        std::swap(plies[0], plies[1]);
      for (const std::size_t ply : plies) {
        if (tell(ply, Part::TurningPoint)) break;
      }
      return;
    }
    if (const auto ply = course_.last_win_spoilt()) tell(*ply, Part::TurningPoint);
  }

  /// The lesson is drawn from it. An error that went unpunished counts for less.
  void tell_costliest_of(Color side) {
    const auto cost = [&](std::size_t ply) {
      const explain::Idea* reason = moves_[ply].why->reason();
      const bool is_clear = reason != nullptr && explain::is_concrete(*reason);
      return std::max(weight(ply), 0.6 * moves_[ply].loss()) * (is_clear ? 1 : 0.7);
    };
    for (const std::size_t ply :
         ranked([&](std::size_t ply) { return moves_[ply].mover() == side && moves_[ply].is_mistake(); }, cost)) {
      const StoryError* told = story_.error_at(ply);
      if (told != nullptr ? has_a_point(told->why) : tell(ply, part_of(ply))) return;
    }
  }

  /// The greatest gift that went unpunished, from the player's side of it. A game that stays won has none.
  void tell_gift() {
    constexpr double kWonAnyway = 80;  // Win%
    for (const std::size_t ply : course_.gifts()) {
      const bool is_told = story_.error_at(ply) != nullptr || story_.error_at(ply + 1) != nullptr;
      if (is_told || course_.chances(!moves_[ply].mover(), ply) >= kWonAnyway) continue;
      const auto& why = moves_[ply].why;
      const bool is_escape = story_.player ? story_.player == moves_[ply].mover() : why && !why->turns_on_better_move();
      if (is_escape ? tell(ply, Part::Escape) : tell(ply + 1, Part::Miss)) return;
    }
  }

  Part part_of(std::size_t ply) const {
    const std::vector<std::size_t>& gifts = course_.gifts();
    if (std::count(gifts.begin(), gifts.end(), ply) > 0) return Part::Escape;
    const bool answers_a_gift = ply > 0 && std::count(gifts.begin(), gifts.end(), ply - 1) > 0;
    return answers_a_gift && moves_[ply].why->turns_on_better_move() ? Part::Miss : Part::Punished;
  }

  std::vector<std::size_t> ranked(const std::function<bool(std::size_t)>& fits,
                                  const std::function<double(std::size_t)>& cost) const {
    std::vector<std::size_t> plies;
    for (std::size_t ply = 0; ply < moves_.size(); ++ply) {
      if (fits(ply) && cost(ply) >= analysis::least_drop(analysis::Judgement::Inaccuracy)) plies.push_back(ply);
    }
    std::stable_sort(plies.begin(), plies.end(), [&](std::size_t a, std::size_t b) { return cost(a) > cost(b); });
    return plies;
  }

  void tell_weightiest(const std::function<bool(std::size_t)>& fits, Part part) {
    for (const std::size_t ply : ranked(fits, [&](std::size_t one) { return weight(one); })) {
      if (tell(ply, part)) return;
    }
  }

  /// False if the move is no confirmed error, if the story is full, or if it has that point already.
  bool tell(std::size_t ply, Part part) {
    if (story_.errors.size() >= kMostErrors || story_.error_at(ply) != nullptr) return false;
    std::optional<StoryError> error = confirmed(ply);
    if (!error) return false;
    const auto has_its_point = [&](const StoryError& told) {
      return moves_[told.ply].mover() == moves_[ply].mover() && key_move_of(told.why) == key_move_of(error->why);
    };
    retell(*error);
    const bool is_worth_it =
        has_a_point(error->why) || (part == Part::TurningPoint && error->judgement >= analysis::Judgement::Mistake);
    if (!is_worth_it || std::any_of(story_.errors.begin(), story_.errors.end(), has_its_point)) return false;
    error->part = part;
    story_.errors.push_back(std::move(*error));
    return true;
  }

  /// A story is of what happened. So a reply that was played, and is about as good as the engine's, is the one to name.
  void retell(StoryError& error) const {
    constexpr double kAsGood = 4;  // Win% points
    const explain::Explanation& why = error.why;
    if (error.ply + 1 == moves_.size() || why.refutation.line.moves.empty()) return;
    const MoveReview& next = moves_[error.ply + 1];
    const auto is_sharp = [](const explain::Explanation& one) {
      return one.reason() != nullptr && explain::is_concrete(*one.reason());
    };
    const double slack = is_sharp(why) ? kAsGood : analysis::kMistakeDrop;
    const bool is_as_good = analysis::drop(-why.after, next.after.seen_by(next.mover())) < slack;
    if (next.played == why.refutation.line.moves[0] || next.played.is_null() || !is_as_good || why.after.is_mated())
      return;
    explain::Explanation retold = searches_.explain_by_reply(error);
    if (retold.refutation.idea && (is_sharp(retold) || !is_sharp(why))) error.why = std::move(retold);
  }

  std::optional<StoryError> confirmed(std::size_t ply) {
    constexpr std::size_t kMostVerdicts = 3;
    const MoveReview& move = moves_[ply];
    if (move.why && move.labels.judgement) return StoryError{ply, *move.labels.judgement, *move.why};
    if (move.peers) return std::nullopt;
    if (!verdicts_.contains(ply) && verdicts_.size() < kMostVerdicts) verdicts_[ply] = searches_.confirm(ply);
    const auto verdict = verdicts_.find(ply);
    return verdict == verdicts_.end() ? std::nullopt : verdict->second;
  }

  Story& story_;
  const History& game_;
  const Course& course_;
  std::span<const MoveReview> moves_;
  const StorySearches& searches_;
  std::vector<Haul> hauls_;
  std::map<std::size_t, int> costs_;  // pawns, by the ply that caused their loss
  std::map<std::size_t, std::optional<StoryError>> verdicts_;
};

}  // namespace

void choose_errors(Story& story, const History& game, const Course& course, std::span<const MoveReview> moves,
                   const StorySearches& searches) {
  ErrorChoice(story, game, course, moves, searches).choose();
}

}  // namespace blindspot::review
