#include "core/study/repertoire/move_check.hpp"

#include <algorithm>
#include <cstddef>

#include "core/analysis/judgement.hpp"

namespace blindspot::study {

const analysis::Line* CheckedMoves::line_of(Move move) const {
  const auto found = std::find_if(lines.begin(), lines.end(), [&](const auto& line) { return line.move() == move; });
  return found == lines.end() ? nullptr : &*found;
}

double CheckedMoves::loss_of(Move move) const {
  const analysis::Line* line = line_of(move);
  return line == nullptr || move == best.move() ? 0 : std::max(0.0, analysis::drop(best.score, line->score));
}

std::vector<CheckedMoves> check_moves(std::span<const MovesToCheck> positions, analysis::SearchLimits limits,
                                      analysis::Evaluator& evaluator) {
  std::vector<analysis::SearchRequest> requests;
  for (const auto& [history, moves] : positions) {
    limits.lines = 1;
    requests.push_back({history, limits});
    limits.lines = static_cast<int>(moves.size());
    requests.push_back({history, limits, moves});
  }
  const auto searches = evaluator.search_all(requests);
  std::vector<CheckedMoves> checked;
  for (std::size_t at = 0; at < searches.size(); at += 2)
    checked.push_back({searches[at].deepest().best(), searches[at + 1].deepest().lines});
  return checked;
}

std::vector<analysis::MoveToJudge> doubtful(std::span<const analysis::MoveToJudge> moves, analysis::SearchLimits limits,
                                            analysis::Evaluator& evaluator) {
  constexpr double kClear = 3;  // Win% points
  std::vector<MovesToCheck> questions;
  for (const auto& [history, move] : moves) questions.push_back({history, {move}});
  const auto checks = check_moves(questions, first_look(limits), evaluator);
  std::vector<analysis::MoveToJudge> doubted;
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (checks[at].loss_of(moves[at].move) >= kClear) doubted.push_back(moves[at]);
  }
  return doubted;
}

analysis::SearchLimits first_look(analysis::SearchLimits limits) {
  constexpr int kDepth = 9;
  limits.depth = std::min(limits.depth, kDepth);
  return limits;
}

}  // namespace blindspot::study
