#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/chess/move.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::features {

/// An earlier turn, as it looked at a glance.
struct PastTurn {
  std::vector<Move> moves;
  std::vector<float> chances;
  std::size_t played = 0;
  float risk = 0;  ///< that the move played was a mistake
};

/// Whoever passed over a tempting move a turn ago has not seen it, or dislikes it, and will pass over it again.
struct Recollection {
  /// Of each member of `turns`: the opponent's last turn, and the mover's last two.
  static constexpr std::array<std::size_t, 3> kPliesAgo{1, 2, 4};

  std::array<const PastTurn*, kPliesAgo.size()> turns{};  ///< null where the turn is not known
};

/// Appends a list of rows for all other moves together, and one for each of `moves`, whose chances at a glance are
/// given. Returns the size of the table.
int describe_recollection(const tactics::PositionContext& context, const Recollection& past,
                          std::span<const Move> moves, std::span<const float> chances, learn::SparseRows& rows);

}  // namespace blindspot::features
