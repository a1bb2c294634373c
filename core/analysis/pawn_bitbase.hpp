#pragma once

#include "core/chess/position.hpp"

namespace blindspot::analysis {

/// Whether the pawn's side wins. It has a king, that pawn and at most one bishop, against a bare king. The first call
/// solves all such endings backwards, in some 50 milliseconds.
bool lone_pawn_wins(const Position& position);

}  // namespace blindspot::analysis
