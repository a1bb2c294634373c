#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/study/plan/plan.hpp"
#include "core/study/profile/blind_spots.hpp"

// A weakness may show in the points that a cause costs, in the only moves of its kind, or in both. It is one finding.
namespace blindspot::study {

struct BlindSpot {
  std::optional<Cause> cause;         ///< absent for a kind of only move that no cause has, such as backward moves
  std::vector<std::size_t> findings;  ///< the kinds of only move that show it
};

/// The causes of which the player misses more only moves than luck explains.
ByCause<bool> shown_in_only_moves(std::span<const Finding> findings);

/// A finding that its cause's cost contradicts loses its status.
std::vector<BlindSpot> list_blind_spots(const Plan& plan, std::span<Finding> findings);

}  // namespace blindspot::study
