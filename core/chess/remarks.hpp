#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/chess/game.hpp"

// The part of a game's comments that the user edits on a board. Clocks and evaluations are no part of it.
namespace blindspot::inline chess {

struct Remarks {
  std::string prose;
  /// A colour's letter and then a square or, for an arrow, two: "Rd5", "Ge2e4".
  std::vector<std::string> drawings;
  bool hides_our_note = false;

  friend bool operator==(const Remarks&, const Remarks&) = default;
};

Remarks remarks_in(std::span<const std::string> comments);

/// Nothing in the prose becomes a command, and what is no drawing is left out.
std::vector<std::string> comments_with(const Remarks& remarks);

/// `edited` is `before` with other remarks, glyphs and variations. Each of its moves that `before` has too gets its
/// other commands back, and its comments as they were written if its remarks are the same.
void keep_commands(Variation& edited, const Variation& before);

}  // namespace blindspot::inline chess
