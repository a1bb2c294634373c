#pragma once

#include <span>

#include "core/analysis/search.hpp"
#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/forecaster.hpp"

namespace blindspot::human {

/// A move as the player would choose it: each with the chance that they play it. The position must have a move.
/// `among` is empty for all moves, and `evaluator` may be null.
Move draw_move(const HumanModels& models, const History& history, const Player& player, std::span<const Move> among,
               analysis::Evaluator* evaluator, Random& random);

/// The seconds that the player takes over the move, drawn from how long people do.
double draw_think(const HumanModels& models, const History& history, const Player& player, const ClockFace& clock,
                  analysis::Evaluator* evaluator, Random& random);

/// As a club player would: when worse, or when level and the game has had its fight.
bool accepts_draw(const History& history, Color side, analysis::Evaluator& evaluator);

}  // namespace blindspot::human
