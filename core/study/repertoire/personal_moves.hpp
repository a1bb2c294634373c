#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/policy.hpp"
#include "core/study/repertoire/opening_record.hpp"

namespace blindspot::study {

struct LikelyMove {
  Move move;
  double chance;
  std::size_t games = 0;  ///< in which this person played it here
};

/// What one person plays: their own earlier choices in the position, filled in by the crowd of their rating. Likeliest
/// first.
std::vector<LikelyMove> personal_moves(const OpeningRecord& record, const History& history, const human::Policy& crowd,
                                       const Player& player);

/// One of those earlier choices, with the share that they have there. Absent as often as the crowd fills in.
std::optional<Move> draw_own_move(const OpeningRecord& record, const Position& position, Random& random);

}  // namespace blindspot::study
