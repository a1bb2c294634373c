#pragma once

#include <array>
#include <span>

#include "core/chess/move.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/tactics/calculation.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::features {

/// A move, as it looks at each depth of calculation.
struct Candidate {
  static constexpr int kDeepest = 2;

  Candidate(const Position& position, Move candidate);

  Move move;
  std::array<tactics::Calculation, kDeepest + 1> at_depth;
};

/// Appends a list of rows for all other moves together, and one for each candidate: what it wins or loses at each
/// depth, and how hard the moves that show this are to see. Returns the size of the table.
int describe_insights(const tactics::PositionContext& context, std::span<const Candidate> candidates,
                      learn::SparseRows& rows);

}  // namespace blindspot::features
