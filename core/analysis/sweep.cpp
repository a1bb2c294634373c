#include "core/analysis/sweep.hpp"

#include <algorithm>

#include "core/analysis/proofs.hpp"
#include "core/analysis/stopping_rule.hpp"

namespace blindspot::analysis {

SearchRequest sweep_request(const History& history, const AnalysisOptions& options) {
  SearchRequest request{history, options.limits};
  if (options.exact) return request;
  request.is_enough = [options](Iterations iterations) {
    return iterations.back().depth >= StoppingRule::kLeastDepth &&
           !options.stopping.only_move_in_doubt(iterations, options.only_move, options.limits.depth);
  };
  return request;
}

SearchRequest glance_request(const History& history, const AnalysisOptions& options) {
  SearchRequest request{history, options.limits};
  if (!options.exact) request.limits.depth = std::min(request.limits.depth, StoppingRule::kLeastDepth);
  return request;
}

void add_proofs(const History& history, Search& search, const AnalysisOptions& options, Evaluator& evaluator) {
  if (!options.exact) search.iterations.push_back(with_proofs(history, search.deepest(), options.limits, &evaluator));
}

}  // namespace blindspot::analysis
