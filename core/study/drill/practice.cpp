#include "core/study/drill/practice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <set>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/move.hpp"

namespace blindspot::study {

std::vector<Card> practice_cards(const Plan& plan, std::span<const PracticePuzzle> stock, const MissRanker& ranker) {
  constexpr std::size_t kNearest = 40;
  constexpr std::size_t kForEachItem = 12;
  std::vector<Card> cards;
  std::set<std::string> used;
  for (const PlanItem& item : plan.items) {
    const Cause cause = item.total.cause;
    const auto themes = words(text_of(cause).themes);
    std::vector<const PracticePuzzle*> fitting;
    for (const PracticePuzzle& one : stock) {
      const auto has = [&](std::string_view theme) { return one.themes.contains(theme); };
      if (!used.contains(one.id) && std::any_of(themes.begin(), themes.end(), has)) fitting.push_back(&one);
    }
    // The level moves in steps, so that next week's drill still has the puzzles that are being learnt.
    const int level = (plan.rating + 50) / 100 * 100;
    std::stable_sort(fitting.begin(), fitting.end(), [&](const PracticePuzzle* a, const PracticePuzzle* b) {
      return std::abs(a->rating - level) < std::abs(b->rating - level);
    });
    fitting.resize(std::min(fitting.size(), kNearest));

    std::vector<std::pair<std::optional<double>, const PracticePuzzle*>> ranked;
    ranked.reserve(fitting.size());
    for (const PracticePuzzle* one : fitting) ranked.emplace_back(ranker(one->puzzle), one);
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    ranked.resize(std::min(ranked.size(), kForEachItem));
    for (const auto& [rank, one] : ranked) {
      used.insert(one->id);
      cards.push_back({.kind = Card::Kind::Practice,
                       .puzzle = one->puzzle,
                       .alternatives = std::vector<std::vector<Move>>(one->puzzle.solver_moves()),
                       .causes = {cause},
                       .source_id = one->id,
                       .source_rating = one->rating,
                       .rank = rank});
    }
  }
  return cards;
}

}  // namespace blindspot::study
