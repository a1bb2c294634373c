#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/review/review.hpp"

namespace blindspot::study {

/// A move with nothing wrong with it. Exercises mix these in among the errors, so that their answer is open.
struct SoundMove {
  enum class Kind : std::uint8_t {
    Safe,  ///< it leaves something to be taken, but nothing to be won
    Easy,  ///< hardly anybody goes wrong there, or thinks long
  };

  Kind kind;
  std::size_t game;
  std::size_t ply;
  History history;  ///< up to it
  Move played;
  review::MoveTime time;
  double mistake_chance;  ///< of peers
};

/// At most one of each kind.
std::vector<SoundMove> sound_moves_in(std::size_t game, const review::GameReview& review, Color side);

}  // namespace blindspot::study
