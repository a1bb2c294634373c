#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/study/plan/player_error.hpp"
#include "core/study/plan/sound_move.hpp"

namespace blindspot::study {

/// Training for a fault that finding one better move does not mend.
struct Exercise {
  enum class Kind : std::uint8_t {
    Safety,   ///< is the move safe?
    Pause,    ///< would you stop and think here?
    PlayOut,  ///< a slipped win or a spoilt ending, against the human model
  };

  Kind kind;
  History history;  ///< up to the move
  Move played;
  std::size_t game;
  std::size_t ply;
  std::vector<Cause> causes;
  std::shared_ptr<const explain::Explanation> why;  ///< null if the move was sound
  review::MoveTime time;
  double mistake_chance = 0;  ///< of peers

  /// Progress is kept under this.
  std::string id() const;
  /// Of the first two kinds.
  bool answer_is_yes() const { return (kind == Kind::Safety) == (why == nullptr); }
  /// Of a play-out; otherwise it is to be held.
  bool must_be_won() const;
};

/// As in JSON: "play-out".
std::string_view name(Exercise::Kind kind);

/// The costliest errors of each kind, and about as many sound moves.
std::vector<Exercise> exercises_for(std::span<const PlayerError> errors, std::span<const SoundMove> sound);

}  // namespace blindspot::study
