#include "core/review/position_review.hpp"

#include <optional>

#include "core/analysis/game_analysis.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/player.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::review {
namespace {

MoveReview review_tried_move(const History& history, Move move, const analysis::Search& before, const Peers& peers,
                             const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  analysis::SearchRequest request{history, options.limits};
  request.history.play(move);
  const Position& next = request.history.current();
  const analysis::Search after = has_legal_move(next) ? evaluator.search(request) : analysis::Search();
  const analysis::Score score = analysis::score_of(next, after.iterations);
  return review_move({history, move, before.iterations, after.iterations, score,
                      analysis::label_move(move, before.deepest(), score, options.limits.depth, options.only_move),
                      before.nodes_spent, peers},
                     {evaluator, options.limits});
}

}  // namespace

PositionReview review_position(const History& history, std::optional<Move> tried, const human::Rating& rating,
                               const ReviewOptions& options, const human::HumanModels& models,
                               analysis::Evaluator& evaluator) {
  PositionReview review{.history = history, .peers = {rating}};
  if (!has_legal_move(history.current())) return review;
  const analysis::Search search = evaluator.search({history, options.analysis.limits});
  review.search = search.deepest();
  review.only_move = options.analysis.only_move.holds(review.search);

  const human::Forecaster forecaster(models, history, Player{rating.on_lichess()}, search.iterations,
                                     options.analysis.only_move);
  const analysis::Search tempting = forecaster.search_tempting(options.tempting, evaluator);
  review.peers.forecast = forecaster.forecast(tempting.iterations, true);

  const explain::Searcher searcher(evaluator, options.analysis.limits);
  review.idea = explain::idea_of(history, review.search.best(), searcher);
  review.trap = find_trap(history, review.search, Move(), review.peers.forecast, searcher);
  if (tried) review.tried = review_tried_move(history, *tried, search, review.peers, options.analysis, evaluator);
  return review;
}

}  // namespace blindspot::review
