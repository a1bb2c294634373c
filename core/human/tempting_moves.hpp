#pragma once

#include <cstdint>
#include <optional>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/player.hpp"
#include "core/human/policy.hpp"

namespace blindspot::human {

struct TemptingOptions {
  int moves = 4;
  int depth = 8;
  std::optional<std::uint64_t> nodes;
};

/// One short search of the moves that people like and the engine's lines leave out. Its last two plies are only for
/// confirming a trap. Absent if there are no such moves. It does not depend on the move that was played.
std::optional<analysis::SearchRequest> tempting_moves_request(const History& history, const Policy::View& view,
                                                              const Player& player, analysis::Iterations shallow,
                                                              TemptingOptions options);

}  // namespace blindspot::human
