#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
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
  std::string card_id = position_id(puzzle.position());
};

/// From 0 to 100, or absent: how like a player's misses a puzzle is.
using MissRanker = std::function<std::optional<double>(const Puzzle&)>;

/// For each item of the plan, puzzles on its themes near the player's rating, in the ranker's order.
std::vector<Card> practice_cards(const Plan& plan, std::span<const PracticePuzzle> stock, const MissRanker& ranker);

struct PracticeWish {
  int rating = 1500;
  std::vector<std::string> themes;  ///< any of them will do; without one, any puzzle
  std::size_t count = 1;
  std::set<std::string> seen;  ///< the ids of the cards that were answered lately
};

/// The nearest to the rating. One that was seen, or has another theme, comes only when the others are far off.
std::vector<Card> practice_for(const PracticeWish& wish, std::span<const PracticePuzzle> stock);

/// For a page without a server: some to follow the cards, and some around the rating.
std::vector<Card> practice_to_take_away(int rating, std::span<const Card> cards, std::span<const PracticePuzzle> stock);

}  // namespace blindspot::study
