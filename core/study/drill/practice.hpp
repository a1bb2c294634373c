#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/chess/puzzle.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/plan/plan.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::study {

/// One of Lichess's puzzles.
struct PracticePuzzle {
  std::string id;
  Puzzle puzzle;
  int rating;
  tactics::Themes themes;
};

/// From 0 to 100, or absent: how like a player's misses a puzzle is.
using MissRanker = std::function<std::optional<double>(const Puzzle&)>;

/// For each item of the plan, puzzles on its themes near the player's rating, in the ranker's order.
std::vector<Card> practice_cards(const Plan& plan, std::span<const PracticePuzzle> stock, const MissRanker& ranker);

}  // namespace blindspot::study
