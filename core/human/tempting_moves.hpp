#pragma once

#include <optional>

#include "core/analysis/search.hpp"
#include "core/human/policy.hpp"

namespace blindspot {

struct TemptingOptions {
  int moves = 4;
  int depth = 8;
};

/// One short search of the moves that people like and the engine's lines leave out. Its last two plies are only for
/// confirming a trap. Absent if there are no such moves. It does not depend on the move that was played.
std::optional<SearchRequest> look_at_tempting_moves(const History& history, const Policy::View& view,
                                                    const Player& player, Trace shallow, TemptingOptions options);

}  // namespace blindspot
