#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/commented_score.hpp"
#include "core/analysis/game_analysis.hpp"
#include "core/base/error.hpp"
#include "core/base/expected.hpp"
#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/puzzle.hpp"
#include "core/formats/game_filter.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/game_states.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/policy.hpp"
#include "core/human/rating_scale.hpp"
#include "core/puzzles/mining.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/review/own_notes.hpp"
#include "core/review/review.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/api/sources/roster.hpp"

namespace blindspot::api {
namespace {

/// Our own evaluations are no hints, and our own notes not the user's, so they are taken out of the game.
analysis::AnalysisTask task_for(Game& game, ByColor<bool> judged, const Config& config, const Job& job) {
  review::strip_notes(game);
  analysis::AnalysisTask task{game.history(), judged};
  if (job.on_event) task.on_progress = [&job](double positions) { job.tell(WorkDone{positions}); };
  if (config.trust_evals) {
    task.hints.emplace_back();
    for (const GameMove& node : game.main_line.moves) task.hints.push_back(analysis::commented_score(node));
  }
  return task;
}

ByColor<human::Rating> ratings_of(const Game& game, const human::RatingSettings& settings) {
  return {{settings.rating_of(game, Color::White), settings.rating_of(game, Color::Black)}};
}

/// Says once that a rating had to be assumed.
class AssumedRatingNotice {
 public:
  void check(const ByColor<human::Rating>& ratings, ByColor<bool> used, const Job& job) {
    for (const Color side : kColors) {
      if (!used[side] || !ratings[side].assumed || std::exchange(told_, true)) continue;
      job.tell(Notice{fmt::format(
          "players with no rating in the tags are taken as {} on Lichess; --rating gives another", ratings[side].own)});
    }
  }

 private:
  bool told_ = false;
};

}  // namespace

review::GameReview Analyst::review(Game game, const GameOptions& options, const Job& job) {
  const human::HumanModels& people = human_models();
  Batch work = batch_with_engines(job);
  const analysis::AnalysisTask task = task_for(game, options.judged, config(), job);
  job.tell(WorkBegun{"positions", task.history.plies() + 1});
  review::ReviewOptions wanted = config().review_options(options.rating);
  wanted.both_sides = options.sides == Sides::Both;
  auto result = review::review_game(game, task, wanted, people, *work.evaluator());
  job.tell(WorkEnded{});
  return result;
}

void Analyst::review_all(GameInput& games, const GivenRating& rating,
                         const Sink<InputGame&, const review::GameReview&>& sink, const Job& job, Sides sides) {
  const human::HumanModels& people = human_models();
  review::ReviewOptions options = config().review_options(rating);
  options.both_sides = sides == Sides::Both;
  Batch work = batch_with_engines(job);
  AssumedRatingNotice assumed;
  job.tell(WorkBegun{"positions", games.count_positions()});
  work.run([&] { return games.next(); },
           [&](InputGame& record) {
             const analysis::AnalysisTask task = task_for(record.game, record.judged, config(), job);
             return review::review_game(record.game, task, options, people, *work.evaluator());
           },
           [&](InputGame& record, const review::GameReview& result) {
             assumed.check(ratings_of(record.game, options.rating), record.judged, job);
             sink(record, result);
           });
}

void Analyst::label_all(GameInput& games, analysis::Wanted wanted,
                        const Sink<const InputGame&, const LabelledGame&>& sink, const Job& job) {
  Batch work = batch_with_engines(job);
  AssumedRatingNotice assumed;
  job.tell(WorkBegun{"positions", games.count_positions()});
  work.run([&] { return games.next(); },
           [&](InputGame& record) {
             analysis::AnalysisTask task = task_for(record.game, record.judged, config(), job);
             task.wanted = wanted;
             return LabelledGame{analysis::analyse_game(task, config().analysis, *work.evaluator()),
                                 ratings_of(record.game, config().rating)};
           },
           [&](const InputGame& record, const LabelledGame& labelled) {
             ByColor<bool> had_only_move{};
             for (std::size_t ply = 0; ply < labelled.analysis.plies(); ++ply) {
               if (labelled.analysis.labels[ply].only_move) had_only_move[labelled.analysis.mover(ply)] = true;
             }
             assumed.check(labelled.ratings, had_only_move, job);
             sink(record, labelled);
           });
}

void Analyst::outcomes(GameInput& games, const Sink<const InputGame&, std::span<const human::OutcomeChances>>& sink,
                       const Job& job) {
  const auto policy = models().policy();
  const auto model = models().load_on<human::OutcomeModel>(policy);
  Batch work = batch(job);
  AssumedRatingNotice assumed;
  job.tell(WorkBegun{"positions", games.count_positions()});
  work.run([&] { return games.next(); },
           [&](const InputGame& record) {
             const auto ratings = ratings_of(record.game, config().rating);
             return human::chances_over_game(record.game.history(),
                                             {{ratings[Color::White].on_lichess(), ratings[Color::Black].on_lichess()}},
                                             policy, model, config().analysis.limits, work.evaluator());
           },
           [&](const InputGame& record, const std::vector<human::OutcomeChances>& chances) {
             assumed.check(ratings_of(record.game, config().rating), {{true, true}}, job);
             job.tell(WorkDone{static_cast<double>(chances.size() + 1)});
             sink(record, chances);
           });
}

void Analyst::coach(std::span<const RosterRow> students, const std::vector<std::string>& files,
                    const formats::GameFilter& filter,
                    const Sink<const RosterRow&, InputGame&, const review::GameReview&>& sink,
                    const Sink<const RosterRow&>& done, const Job& job) {
  if (std::any_of(files.begin(), files.end(), is_stream))
    throw UsageError("the games are read once for each student, so they must be in files");
  const GameTexts fetched = fetch_sources(files, filter, job);
  for (const RosterRow& student : students) {
    formats::GameFilter theirs = filter;
    theirs.players = student.names;
    theirs.one_name_suffices = true;
    std::optional<GameInput> games;
    try {
      games.emplace(files, fetched, job, theirs, Slice{});
    } catch (const Error& error) {
      job.tell(student.origin.refused(error.what()));
      continue;
    }
    bool has_games = false;
    const auto pass_on = [&](InputGame& next, const review::GameReview& result) {
      has_games = true;
      sink(student, next, result);
    };
    review_all(*games, student.rating, pass_on, job);
    if (has_games) {
      done(student);
    } else {
      job.tell(student.origin.refused("none of their games is among those chosen"));
    }
  }
}

MiningSummary Analyst::mine(GameInput& games, const puzzles::MiningOptions& options,
                            const Sink<const InputGame&, const puzzles::GamePuzzle&>& sink, const Job& job) {
  const puzzles::PuzzleModels& raters = puzzle_models();
  Batch work = batch_with_engines(job);
  MiningSummary summary;
  std::set<std::string> given;
  job.tell(WorkBegun{"positions", games.count_positions()});
  work.run([&] { return games.next(); },
           [&](InputGame& record) {
             const analysis::AnalysisTask task = task_for(record.game, record.judged, config(), job);
             const analysis::GameAnalysis labelled = analysis::analyse_game(task, config().analysis, *work.evaluator());
             return puzzles::mine_game(labelled, task.judged, options, config().analysis, raters, *work.evaluator());
           },
           [&](const InputGame& record, const std::vector<Expected<puzzles::GamePuzzle>>& candidates) {
             summary.candidates += candidates.size();
             for (const auto& found : candidates) {
               if (found && given.insert(position_id(found->puzzle.position())).second) {
                 sink(record, *found);
               } else {
                 ++summary.dropped[found ? "a duplicate" : found.cause()];
               }
             }
           });
  summary.puzzles = given.size();
  return summary;
}

}  // namespace blindspot::api
