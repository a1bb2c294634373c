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

namespace {

Card card_of(const PracticePuzzle& one) {
  return {.kind = Card::Kind::Practice,
          .puzzle = one.puzzle,
          .alternatives = std::vector<std::vector<Move>>(one.puzzle.solver_moves()),
          .source_id = one.id,
          .source_rating = one.rating,
          .themes = {one.themes.begin(), one.themes.end()}};
}

}  // namespace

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
      Card& card = cards.emplace_back(card_of(*one));
      card.causes = {cause};
      card.rank = rank;
    }
  }
  return cards;
}

std::vector<Card> practice_for(const PracticeWish& wish, std::span<const PracticePuzzle> stock) {
  // In rating points.
  constexpr int kOtherTheme = 500;
  constexpr int kSeen = 800;
  constexpr int kLongLine = 100;
  const auto is_mate = [](const std::string& theme) { return theme.starts_with("mate") || theme.ends_with("Mate"); };
  const bool wants_mate = std::any_of(wish.themes.begin(), wish.themes.end(), is_mate);
  std::vector<std::pair<int, const PracticePuzzle*>> ranked;
  for (const PracticePuzzle& one : stock) {
    const auto has = [&](const std::string& theme) { return one.themes.contains(theme); };
    int distance = std::abs(one.rating - wish.rating) + (one.puzzle.solver_moves() > 3 ? kLongLine : 0);
    if (!wish.themes.empty() && std::none_of(wish.themes.begin(), wish.themes.end(), has)) distance += kOtherTheme;

    // A mate is about the mate, whatever else it shows.
    if (!wish.themes.empty() && !wants_mate && std::any_of(one.themes.begin(), one.themes.end(), is_mate))
      distance += kOtherTheme / 2;
    if (wish.seen.contains(one.card_id)) distance += kSeen;
    ranked.emplace_back(distance, &one);
  }

  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(wish.count, ranked.size()));
  std::partial_sort(ranked.begin(), end, ranked.end());
  std::vector<Card> cards;
  for (auto at = ranked.begin(); at != end; ++at) cards.push_back(card_of(*at->second));
  return cards;
}

std::vector<Card> practice_to_take_away(int rating, std::span<const Card> cards,
                                        std::span<const PracticePuzzle> stock) {
  constexpr std::size_t kForEachTheme = 4;
  constexpr std::size_t kForEachLevel = 8;
  std::set<std::string> themes;
  std::set<std::string> seen;
  for (const Card& card : cards) {
    seen.insert(card.id());
    if (card.kind != Card::Kind::Practice) themes.emplace(card.themes[0]);
  }
  std::vector<Card> found;
  const auto add = [&](int level, std::vector<std::string> wanted, std::size_t count) {
    for (Card& card : practice_for({level, std::move(wanted), count, seen}, stock)) {
      if (seen.insert(card.id()).second) found.push_back(std::move(card));
    }
  };
  for (const std::string& theme : themes) add(rating, {theme}, kForEachTheme);
  for (int level = rating - 300; level <= rating + 300; level += 100) add(level, {}, kForEachLevel);
  return found;
}

}  // namespace blindspot::study
