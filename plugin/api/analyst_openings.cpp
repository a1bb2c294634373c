#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/study/drill/line_cards.hpp"
#include "core/study/repertoire/move_check.hpp"
#include "core/study/repertoire/opening_record.hpp"
#include "core/study/repertoire/outlook.hpp"
#include "core/study/repertoire/preparation.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/sources/own_games.hpp"

// One player's openings and repertoire, and preparing for them.
namespace blindspot::api {
namespace {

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

/// A model for the opening learns from nothing else, and three times as fast.
std::vector<human::OwnGame> openings_alone(std::span<const human::OwnGame> games) {
  std::vector<human::OwnGame> cut(games.begin(), games.end());
  for (human::OwnGame& own : cut) {
    std::vector<GameMove>& moves = own.game.main_line.moves;
    moves.resize(std::min(moves.size(), study::kRepertoirePlies));
  }
  return cut;
}

}  // namespace

ByColor<study::OpeningSurvey> Analyst::openings(GameInput& games, std::optional<std::size_t> fewest_games,
                                                const Job& job) {
  return openings(read_games_for_openings(games, config().rating, job), fewest_games, job);
}

ByColor<study::OpeningSurvey> Analyst::openings(std::span<const human::OwnGame> games,
                                                std::optional<std::size_t> fewest_games, const Job& job) {
  const auto records = records_of(games, job);
  Batch work = batch(job);
  ByColor<study::OpeningSurvey> surveys;
  job.tell(WorkBegun{"colours", 2});
  for (const Color side : kColors) {
    surveys[side] = study::survey_of(records[side], side, fewest_games, config().analysis, work.evaluator());
    job.tell(WorkDone{1});
  }
  job.tell(WorkEnded{});
  return surveys;
}

RepertoireCheck Analyst::check_repertoire(const study::Repertoires& repertoires,
                                          std::span<const human::OwnGame> games) {
  const auto records = records_of(games, {});
  const Player peer = player_at(games.back().game, 0, games.back().rating);
  RepertoireCheck check;
  for (const Color side : kColors) {
    if (!repertoires[side].is_empty()) check.coverage[side] = coverage(repertoires[side], records[side], peer);
  }
  for (const human::OwnGame& own : games) {
    auto deviation = study::deviation_in(own.number, own.game, repertoires[own.side]);
    if (deviation && deviation->by != study::Deviation::By::Nobody) check.deviations.push_back(std::move(*deviation));
  }
  return check;
}

study::Coverage Analyst::coverage(const study::Repertoire& repertoire, const study::OpeningRecord& games,
                                  const Player& peer) {
  return study::coverage_of(repertoire, {games, human_models().crowd, peer});
}

std::vector<study::Card> Analyst::line_cards(const study::Repertoire& repertoire, const study::OpeningRecord& games,
                                             const Player& peer, const Job& job) {
  return study::line_cards(repertoire, {games, human_models().crowd, peer}, config().analysis,
                           *batch_with_engines(job).evaluator());
}

std::vector<study::Candidate> Analyst::candidates(const PositionQuestion& question, std::span<const Move> own,
                                                  const Job& job) {
  if (!has_legal_move(question.history.current())) return {};
  return study::candidates_in(question.history, own, human_models().crowd, anybody(question).player, config().analysis,
                              *batch_with_engines(job).evaluator());
}

std::vector<analysis::Line> Analyst::lines_of(const History& history, const std::vector<Move>& moves, const Job& job) {
  constexpr int kDepth = 12;
  if (moves.empty()) return {};
  analysis::SearchLimits limits = config().analysis.limits;
  limits.depth = std::min(limits.depth, kDepth);
  limits.lines = static_cast<int>(moves.size());
  return batch_with_engines(job).evaluator()->search({history, limits, moves}).deepest().lines;
}

Preparation Analyst::prepare(GameInput& games, const PreparationWish& wish, const Job& job) {
  return prepare(read_games_for_openings(games, config().rating, job), wish, job);
}

Preparation Analyst::prepare(std::span<const human::OwnGame> games, const PreparationWish& wish, const Job& job) {
  const auto records = records_of(games, job);
  Batch work = batch_with_engines(job);
  const human::Person model = person(openings_alone(games), job);
  Preparation preparation;
  job.tell(WorkBegun{"colours", 2});
  for (const Color side : kColors) {
    const study::Opponent opponent{side, records[side], human_models().crowd, model};
    const std::optional<study::Repertoire>& own = wish.repertoires[!side];
    const study::Repertoire* kept_to = own ? &*own : nullptr;
    analysis::Evaluator* engine = wish.searched[side] ? work.evaluator() : nullptr;
    preparation.surveys[side] = study::survey_of(records[side], side, wish.fewest_games, config().analysis, engine);
    preparation.likely[side] = study::outlook_against(opponent, kept_to);
    if (engine != nullptr) {
      preparation.traps[side] = study::prepare_against(opponent, kept_to, config().analysis, *engine);
      for (study::LikelyLine& line : preparation.likely[side])
        study::advise(line, opponent, preparation.traps[side], config().analysis, *engine);
    }
    preparation.lacks_repertoire[side] = own && own->is_empty();
    job.tell(WorkDone{1});
  }
  job.tell(WorkEnded{});
  return preparation;
}

}  // namespace blindspot::api
