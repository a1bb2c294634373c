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
#include "core/review/haul.hpp"

namespace blindspot::review {
namespace {

using Part = StoryError::Part;

constexpr std::size_t kMostErrors = 4;
/// Plies from an error to the first capture that it leads to.
constexpr std::size_t kSoon = 5;

Move key_move_of(const explain::Explanation& why) {
  const bool is_missed = why.turns_on_better_move() || why.refutation.line.moves.empty();
  return (is_missed ? why.better : why.refutation).line.moves[0];
}

class ErrorChoice {
 public:
  ErrorChoice(Story& story, const History& game, const Course& course, std::span<const MoveReview> moves,
              const Confirmer& confirm)
      : story_(story), course_(course), moves_(moves), confirm_(confirm), hauls_(hauls_in(game)) {
    // A side that has been given something and stands no better has won nothing.
    std::erase_if(hauls_, [&](const Haul& haul) {
      return course.chances(haul.side, std::min(haul.last + 2, moves.size())) < 55;
    });
    for (const Haul& haul : hauls_) {
      if (const auto ply = cause_of(haul)) costs_[*ply] += haul.pawns;
    }
  }

  void choose() {
    tell_turning_point();
    const std::optional<Haul> haul = chief_haul();
    const auto cause = haul ? cause_of(*haul) : std::nullopt;
    if (cause) tell(*cause, Part::Punished);
    if (story_.player) tell_costliest_of(*story_.player);
    constexpr double kGreatSwing = 22;
    tell_weightiest([&](std::size_t ply) { return weight(ply) >= kGreatSwing; }, Part::Punished);
    tell_gift();
    tell_weightiest([&](std::size_t ply) { return weight(ply) >= kGreatSwing; }, Part::Punished);
    if (story_.errors.size() < 2)
      tell_weightiest(
          [&](std::size_t ply) { return weight(ply) >= analysis::least_drop(analysis::Judgement::Blunder); },
          Part::Punished);
    for (const Color side : kColors) {
      if (!story_.player && (story_.winner ? side != story_.winner : story_.errors.empty())) tell_costliest_of(side);
    }
    if (haul && !is_foretold(*haul)) story_.haul = haul;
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

  /// The first that belongs to the lead with which the game ended, or else the largest.
  std::optional<Haul> chief_haul() const {
    const bool has_leader = !story_.spells.empty() && !story_.spells.back().lost_by;
    std::optional<Haul> chief;
    for (const Haul& haul : hauls_) {
      if (has_leader && haul.side == story_.spells.back().side && haul.last >= story_.spells.back().first) return haul;
      if (!has_leader && (!chief || haul.pawns > chief->pawns)) chief = haul;
    }
    return chief;
  }

  bool is_foretold(const Haul& haul) const {
    return std::any_of(story_.errors.begin(), story_.errors.end(), [&](const StoryError& error) {
      const bool names_a_gain = !error.why.turns_on_better_move() && error.why.refutation.gain > 1;
      return names_a_gain && error.part != Part::Escape && moves_[error.ply].mover() != haul.side &&
             haul.last > error.ply && haul.first <= error.ply + kSoon;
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
      const auto is_unexplained = [&](std::size_t ply) {
        return moves_[ply].why && moves_[ply].why->reason() == nullptr;
      };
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
    const auto cost = [&](std::size_t ply) { return std::max(weight(ply), 0.6 * moves_[ply].loss()); };
    for (const std::size_t ply :
         ranked([&](std::size_t ply) { return moves_[ply].mover() == side && moves_[ply].is_mistake(); }, cost)) {
      const StoryError* told = story_.error_at(ply);
      if (told != nullptr ? told->why.reason() != nullptr : tell(ply, part_of(ply))) return;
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
    const bool is_worth_it = error->why.reason() != nullptr ||
                             (part == Part::TurningPoint && error->judgement >= analysis::Judgement::Mistake);
    if (!is_worth_it || std::any_of(story_.errors.begin(), story_.errors.end(), has_its_point)) return false;
    error->part = part;
    story_.errors.push_back(std::move(*error));
    return true;
  }

  std::optional<StoryError> confirmed(std::size_t ply) {
    constexpr std::size_t kMostVerdicts = 3;
    const MoveReview& move = moves_[ply];
    if (move.why && move.labels.judgement) return StoryError{ply, *move.labels.judgement, *move.why};
    if (move.peers) return std::nullopt;
    if (!verdicts_.contains(ply) && verdicts_.size() < kMostVerdicts) verdicts_[ply] = confirm_(ply);
    const auto verdict = verdicts_.find(ply);
    return verdict == verdicts_.end() ? std::nullopt : verdict->second;
  }

  Story& story_;
  const Course& course_;
  std::span<const MoveReview> moves_;
  const Confirmer& confirm_;
  std::vector<Haul> hauls_;
  std::map<std::size_t, int> costs_;  // pawns, by the ply that caused their loss
  std::map<std::size_t, std::optional<StoryError>> verdicts_;
};

}  // namespace

void choose_errors(Story& story, const History& game, const Course& course, std::span<const MoveReview> moves,
                   const Confirmer& confirm) {
  ErrorChoice(story, game, course, moves, confirm).choose();
}

}  // namespace blindspot::review
