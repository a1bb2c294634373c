#include "core/review/trap.hpp"

#include <optional>

#include "core/analysis/judgement.hpp"
#include "core/analysis/verdict.hpp"

namespace blindspot::review {
namespace {

constexpr double kTempting = 0.25;

}  // namespace

std::optional<Trap> find_trap(const History& history, const analysis::Iteration& search, Move played,
                              human::PositionForecast& forecast, const analysis::AnalysisOptions& options,
                              analysis::SearchMemo& engine) {
  if (search.best().score <= kLostAnyway) return std::nullopt;
  for (human::HumanMove& human : forecast.moves) {
    if (human.chance < kTempting) break;
    if (human.move == played || human.loses != true) continue;
    // A slower win is no trap.
    if (human.line && human.line->score.clamped() >= analysis::kDecisiveLead) continue;
    const analysis::MoveToJudge tempting{history, human.move};
    const analysis::Verdict verdict = analysis::verdict_on(tempting, options, engine);
    human.loses = verdict.labels.judgement >= analysis::Judgement::Mistake;
    if (*human.loses && !analysis::stays_decided(verdict.best().score, -verdict.after))
      return Trap{human.chance, explain::explain_verdict(tempting, verdict, {engine, options.limits})};
  }
  return std::nullopt;
}

}  // namespace blindspot::review
