#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/explanation.hpp"
#include "core/review/course.hpp"
#include "core/review/game_ending.hpp"
#include "core/review/habit.hpp"
#include "core/review/haul.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::review {

/// A confirmed error, of either side, that the story tells.
struct StoryError {
  enum class Part : std::uint8_t {
    TurningPoint,  ///< it lost the game, or let the win go that was never regained
    Punished,      ///< another that changed the game, or cost material
    Escape,        ///< a blunder that the next move did not punish
    Miss,          ///< that next move
  };

  std::size_t ply;
  analysis::Judgement judgement;
  explain::Explanation why;
  Part part = Part::TurningPoint;
};

/// Something that a side did well.
struct Credit {
  enum class Kind : std::uint8_t {
    Find,        ///< the move at `ply`
    Punishment,  ///< of the error before `ply`
    Conversion,  ///< no mistake from the turning point on
    Comeback,
    CleanGame,
    CleanStart,  ///< no mistake before `ply`
  };

  Color side;
  Kind kind;
  std::size_t ply = 0;
};

/// What one side should take from the game.
struct Lesson {
  enum class Kind : std::uint8_t {
    Habit,        ///< against some of the story's errors, the weightiest first
    Clock,        ///< the ply is that of the think that went furthest beyond the usual, if any did by much
    TimeTrouble,  ///< the ply is that of the error that it caused
    Resigning,    ///< too soon
    Polish,       ///< the side made no mistake, and the ply is that of a missed mate or an inaccuracy
  };

  Color side;
  Kind kind;
  Habit habit = Habit::Comparing;
  std::vector<std::size_t> plies;
};

/// What happened in a game, to both sides.
struct Story {
  std::optional<Color> player;  ///< whose game it is, if that is known
  std::vector<Spell> spells;
  bool is_wild = false;            ///< the lead changed hands again and again
  std::vector<StoryError> errors;  ///< a few, the weightiest first
  std::vector<Blow> blows;         ///< that won material, unless the errors already tell of them
  std::optional<Credit> credit;
  GameEnding ending = GameEnding::Unfinished;
  std::optional<Color> winner;
  std::optional<Lesson> lesson;

  /// Null if no one move decided the game, or the clock did.
  const StoryError* turning_point() const {
    return !errors.empty() && errors[0].part == StoryError::Part::TurningPoint ? errors.data() : nullptr;
  }
  /// Null if the story does not tell of the move.
  const StoryError* error_at(std::size_t ply) const;
};

/// The searches that a story needs beyond the review's.
struct StorySearches {
  /// The verdict on a move of a side that is not judged; nothing if it is no error.
  std::function<std::optional<StoryError>(std::size_t ply)> confirm;
  /// An error explained again, with the reply that was played as its refutation.
  std::function<explain::Explanation(const StoryError& error)> explain_by_reply;
};

Story story_of(const Game& game, std::span<const MoveReview> moves, std::optional<Color> player,
               const StorySearches& searches);

}  // namespace blindspot::review
