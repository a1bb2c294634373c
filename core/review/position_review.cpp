#include "core/review/position_review.hpp"

#include <optional>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search_memo.hpp"
#include "core/analysis/sweep.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/player.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::review {

PositionReview review_position(const History& history, std::optional<Move> tried, const human::Rating& rating,
                               const ReviewOptions& options, const human::HumanModels& models,
                               analysis::Evaluator& evaluator) {
  PositionReview review{.history = history, .peers = {rating}};
  if (!has_legal_move(history.current())) return review;
  analysis::SearchMemo engine(evaluator);
  std::optional<analysis::Verdict> verdict;
  if (tried) verdict = analysis::verdict_on({history, *tried}, options.analysis, engine);
  analysis::Search search = verdict ? verdict->before : engine.search({history, options.analysis.limits});
  if (!verdict) analysis::add_proofs(history, search, options.analysis, engine);
  review.search = search.deepest();
  review.only_move = options.analysis.only_move.holds(review.search);

  const human::Forecaster forecaster(models, history, Player{rating.on_lichess()}, search.iterations,
                                     options.analysis.only_move);
  const analysis::Search tempting = forecaster.search_tempting(options.tempting, evaluator);
  review.peers.forecast = forecaster.forecast(tempting.iterations, true);

  for (human::HumanMove& human : review.peers.forecast.moves) {
    if (human.move == tried) human.loses = verdict->labels.judgement >= analysis::Judgement::Mistake;
  }

  const explain::Searcher searcher(engine, options.analysis.limits);
  review.best = explain::explain_best(history, review.search.best(), searcher);
  review.trap = find_trap(history, review.search, Move(), review.peers.forecast, options.analysis, engine);
  if (!verdict) return review;
  SearchedMove move{history,        *tried,          search.iterations,  verdict->replies,
                    verdict->after, verdict->labels, search.nodes_spent, review.peers};
  if (move.labels.judgement < analysis::Judgement::Mistake)
    move.trap = find_trap(history, review.search, *tried, move.peers->forecast, options.analysis, engine);
  if (move.labels.is_error())
    move.expected_reply = expected_reply(history, *tried, Player{rating.on_lichess()}, models.crowd);
  review.tried = review_move(std::move(move), searcher);
  return review;
}

}  // namespace blindspot::review
