
#include <span>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/study/drill/drill.hpp"
#include "core/study/drill/good_moves.hpp"
#include "core/study/plan/peer_costs.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/practice_stock.hpp"

namespace blindspot::api {

study::PlayerProfile Analyst::profile(GameInput& games, const Job& job) { return profile_before("", games, job); }

study::PlayerProfile Analyst::profile_before(const std::string& baseline, GameInput& games, const Job& job) {
  study::PlayerRecord record(baseline);
  const auto add = [&](InputGame& next, const review::GameReview& result) {
    record.add(next.origin.index, next.game, result);
  };
  review_all(games, {}, add, job);
  return profile(record);
}

study::PlayerProfile Analyst::profile(const study::PlayerRecord& record, const study::PlanKeeping& keeping) const {
  return record.profile({models().load<study::PeerCosts>(), config().analysis.limits.depth},
                        models().load<human::StrengthModel>(), keeping);
}

std::vector<study::Card> Analyst::drill(const study::PlayerProfile& profile, const Job& job) {
  study::Groundwork known;
  return drill(profile, known, job);
}

std::vector<std::vector<Move>> Analyst::good_moves(const Puzzle& puzzle, const Job& job) {
  study::Card card{study::Card::Kind::Practice, puzzle};
  study::add_alternatives({&card, 1}, {}, config().analysis, *batch_with_engines(job).evaluator());
  return card.alternatives;
}

study::Groundwork Analyst::groundwork(const Game& game, const review::GameReview& review, const Job& job) {
  study::PlayerRecord record;
  record.add(0, game, review);
  return study::groundwork_for(record, puzzle_models(), config().analysis, *batch_with_engines(job).evaluator());
}

std::vector<study::Card> Analyst::drill(const study::PlayerProfile& profile, study::Groundwork& known, const Job& job) {
  Batch work = batch_with_engines(job);
  std::span<const study::PracticePuzzle> stock;
  if (!profile.plan.items.empty()) stock = practice_stock();
  job.tell(WorkBegun{"drills", 1});
  auto cards = study::drill_for(profile, stock, puzzle_models(), config().analysis, *work.evaluator(), known);
  job.tell(WorkEnded{});
  return cards;
}

}  // namespace blindspot::api
