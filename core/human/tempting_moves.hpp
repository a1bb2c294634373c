#pragma once

#include <optional>

#include "core/analysis/search.hpp"
#include "core/human/policy.hpp"

namespace blindspot {

struct TemptingOptions {
  int moves = 1;
  int depth = 8;
};

/// A short search of the moves that people like and the engine's lines leave out. It stops almost at once if they
/// are sound. Absent if there are no such moves. It does not depend on the move that was played.
std::optional<SearchRequest> look_at_tempting_moves(const History& history, const Policy::View& view,
                                                    const Player& player, Trace shallow, TemptingOptions options);

}  // namespace blindspot
