#include <fmt/core.h>

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "core/chess/piece.hpp"
#include "core/study/drill/drill.hpp"
#include "core/study/drill/good_moves.hpp"
#include "core/study/plan/peer_costs.hpp"
#include "core/study/repertoire/opening_record.hpp"
#include "core/study/repertoire/preparation.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/practice_stock.hpp"
#include "plugin/api/sources/own_games.hpp"

namespace blindspot::api {
namespace {

std::vector<human::OwnGame> games_for_openings(GameInput& games, const human::RatingSettings& ratings, const Job& job) {
  if (games.filter().players.empty()) throw UsageError("say whose openings, with --player NAME");
  games.accept_any_length();
  return read_own_games(games, ratings, job);
}

ByColor<study::OpeningRecord> records_of(std::span<const human::OwnGame> games, const Job& job) {
  ByColor<std::vector<study::OpeningRecord::Played>> played;
  std::size_t left_out = 0;
  for (const human::OwnGame& own : games) {
    auto opening = study::OpeningRecord::opening_of(own.game, own.side);
    left_out += opening ? 0 : 1;
    if (opening) played[own.side].push_back(std::move(*opening));
  }
  if (left_out > 0)
    job.tell(Notice{fmt::format("games that do not start from the usual position are left out ({})", left_out)});
  if (left_out == games.size()) throw Error("none of the chosen games has an opening to look at");
  ByColor<study::OpeningRecord> records;
  for (const Color side : kColors) records[side] = study::OpeningRecord(std::move(played[side]));
  return records;
}

}  // namespace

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

ByColor<study::Repertoire> Analyst::openings(GameInput& games, std::optional<std::size_t> fewest_games,
                                             const Job& job) {
  return openings(games_for_openings(games, config().rating, job), fewest_games, job);
}

ByColor<study::Repertoire> Analyst::openings(std::span<const human::OwnGame> games,
                                             std::optional<std::size_t> fewest_games, const Job& job) {
  const auto records = records_of(games, job);
  Batch work = batch(job);
  ByColor<study::Repertoire> repertoires;
  job.tell(WorkBegun{"colours", 2});
  for (const Color side : kColors) {
    repertoires[side] = study::repertoire_of(records[side], side, fewest_games, config().analysis, work.evaluator());
    job.tell(WorkDone{1});
  }
  job.tell(WorkEnded{});
  return repertoires;
}

Preparation Analyst::prepare(GameInput& games, std::optional<std::size_t> fewest_games, const Job& job) {
  return prepare(games_for_openings(games, config().rating, job), fewest_games, job);
}

Preparation Analyst::prepare(std::span<const human::OwnGame> games, std::optional<std::size_t> fewest_games,
                             const Job& job) {
  const auto records = records_of(games, job);
  Batch work = batch_with_engines(job);
  const human::Person opponent = person(games, job);
  Preparation preparation;
  job.tell(WorkBegun{"steps", 4});
  for (const Color side : kColors) {
    preparation.repertoires[side] =
        study::repertoire_of(records[side], side, fewest_games, config().analysis, work.evaluator());
    job.tell(WorkDone{1});
    preparation.traps[side] = study::prepare_against({side, records[side], human_models().crowd, opponent},
                                                     config().analysis, *work.evaluator());
    job.tell(WorkDone{1});
  }
  job.tell(WorkEnded{});
  return preparation;
}

}  // namespace blindspot::api
