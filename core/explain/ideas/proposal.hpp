#pragma once

#include <optional>
#include <vector>

#include "core/chess/history.hpp"
#include "core/explain/continuation.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/trial.hpp"

// The detectors read lines and boards, and never ask an engine. Each offers at most one idea.
namespace blindspot::explain {

/// An idea that may be the reason, and how to find out.
struct Proposal {
  Idea idea;
  Trial trial;
};

using Offer = std::optional<Proposal>;

/// The move played beside the better one.
struct Comparison {
  const Continuation& better;
  const Continuation& refutation;  ///< starts after the move played
  PlayedMove played;

  Color mover() const { return better.us(); }
  const History& history() const { return better.history; }
  /// Whether the better move makes the same capture with another man.
  bool takes_with_another() const {
    return played.victim && better.first().to() == played.to() && better.first().from() != played.from();
  }
  /// Its man is a pawn only if the choice is between two pawns.
  Idea wrong_piece() const;
};

/// Whether the line's first move gains by its capture, beyond taking back.
bool takes_something(const Continuation& line);

/// An idea of the line's first move, which is tried by forbidding every move that does the same. It takes the credit
/// for what the line soon wins.
Proposal by_first_move(Idea idea, const Continuation& line);

/// An idea by which the line wins material. A single pawn has only its own worth to show for it, so that a larger point
/// gets its turn.
Proposal by_gain(Idea idea, const Continuation& line);

/// The mover passes instead.
Trial instead_of_the_move(const Comparison& moves);

/// The trial of a concession: the man that was moved goes back, or where the better move puts it. What it took stays
/// taken.
Trial putting_back(const Comparison& moves);

/// The line must end in a draw.
Idea draw_by(const PlayedLine& line);

/// The ideas of a line, the most concrete first.
std::vector<Proposal> ideas_in(const Continuation& line);

/// What the move played gives up for good, the weightiest first.
std::vector<Proposal> concessions_in(const Comparison& moves);

}  // namespace blindspot::explain
