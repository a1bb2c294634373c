#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/policy.hpp"
#include "core/study/repertoire/opening_record.hpp"

namespace blindspot::study {

struct LikelyMove {
  Move move;
  double chance;
  std::size_t games = 0;  ///< of the record, in which it was played here
};

/// Every legal move, likeliest first.
std::vector<LikelyMove> likely_moves(const OpeningRecord& record, const History& history, const human::Policy& policy,
                                     const Player& player);

void put_likeliest_first(std::vector<LikelyMove>& moves);
double total_chance(std::span<const LikelyMove> moves);
std::vector<Move> moves_among(std::span<const LikelyMove> moves);

}  // namespace blindspot::study
