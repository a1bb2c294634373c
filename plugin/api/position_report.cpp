#include "plugin/api/position_report.hpp"

#include "core/analysis/mate_proof.hpp"
#include "core/analysis/proofs.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::api {

PositionReport report_on(const History& history, const Player& player, analysis::Iterations iterations, bool restricted,
                         analysis::OnlyMoveRule rule, const human::HumanModels& models) {
  PositionReport report{history, player, {iterations.begin(), iterations.end()}, restricted};
  if (!has_legal_move(history.current())) return report;
  if (!iterations.empty()) {
    if (!restricted) report.iterations.push_back(analysis::with_proofs(history, iterations.back(), {}, nullptr));
    report.refuted = analysis::refuted_by_mate(history, report.iterations.back().best().move());
  }
  const analysis::Iterations of_all_moves = restricted ? analysis::Iterations() : report.iterations;
  report.only_move = !of_all_moves.empty() && rule.holds(of_all_moves.back());
  report.forecast = human::Forecaster(models, history, player, of_all_moves, rule).forecast({}, true);
  return report;
}

}  // namespace blindspot::api
