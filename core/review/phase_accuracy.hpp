#pragma once

#include <array>
#include <optional>

#include "core/chess/piece.hpp"
#include "core/review/review.hpp"

namespace blindspot::review {

/// In the opening, the middlegame and the endgame; absent where the side made no move. A game never returns to an
/// earlier phase.
std::array<std::optional<double>, 3> accuracy_by_phase(const GameReview& review, Color side);

}  // namespace blindspot::review
