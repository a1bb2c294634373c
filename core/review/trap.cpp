#include "core/review/trap.hpp"

#include <optional>
#include <utility>

#include "core/analysis/judgement.hpp"

namespace blindspot::review {
namespace {

constexpr double kTempting = 0.25;
constexpr int kConfirmingDepth = 12;

}  // namespace

std::optional<Trap> find_trap(const History& history, const analysis::Iteration& search, Move played,
                              human::PositionForecast& forecast, const explain::Searcher& searcher) {
  const analysis::Line& best = search.best();
  if (best.score <= kLostAnyway) return std::nullopt;
  for (human::HumanMove& human : forecast.moves) {
    if (human.chance < kTempting) break;
    if (human.move == played || human.loses != true) continue;
    // A slower win is no trap.
    const auto still_wins = [&] { return human.line && human.line->score.clamped() >= analysis::kDecisiveLead; };
    if (still_wins()) continue;
    if (search.depth < kConfirmingDepth || search.line_of(human.move) == nullptr) {
      if (auto deeper = searcher.best_line(history, kConfirmingDepth, {human.move})) {
        human.loses = analysis::drop(best.score, deeper->score) >= analysis::kMistakeDrop;
        human.line = std::move(deeper);
      }
    }
    if (human.loses != true || !human.line || still_wins()) continue;
    return Trap{human.chance, explain::explain_line(history, *human.line, best, searcher)};
  }
  return std::nullopt;
}

}  // namespace blindspot::review
