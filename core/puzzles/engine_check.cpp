#include "core/puzzles/engine_check.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/position.hpp"

namespace blindspot::puzzles {
namespace {

/// Lichess searches far deeper than we do, and leads grow with depth. So a solution is called not unique only when
/// its lead falls well short of kUniqueLead, and unsound only when it trails by as much.
constexpr double kClearLead = 15;
constexpr std::size_t kMostSolverMoves = 8;

bool holds(const Position& position, Move solution, const analysis::Iteration& iteration) {
  return iteration.best().move() == solution || is_checkmate(position.after(solution));
}

analysis::SearchRequest request_for(History history, Move solution, const analysis::AnalysisOptions& options) {
  analysis::SearchRequest request{std::move(history), options.limits};
  if (options.exact) return request;
  request.is_enough = [position = request.history.current(), solution,
                       ceiling = options.limits.depth](analysis::Iterations iterations) {
    const int depth = iterations.back().depth;
    if (depth < analysis::StoppingRule::kLeastDepth) return false;
    if (is_checkmate(position.after(solution))) return true;
    return depth >= analysis::StoppingRule::confirming_depth(ceiling) &&
           analysis::depth_held_from(iterations, solution).value_or(depth) + 4 <= depth &&
           lead_of_best(iterations.back()) >= kUniqueLead;
  };
  return request;
}

PuzzleStatus status_of(const analysis::SearchRequest& request, Move solution, const analysis::Iteration& deepest,
                       analysis::Evaluator& evaluator) {
  if (is_checkmate(request.history.current().after(solution))) return PuzzleStatus::Sound;
  if (deepest.best().move() == solution)
    return lead_of_best(deepest) >= kClearLead ? PuzzleStatus::Sound : PuzzleStatus::NotUnique;
  const auto trails = [&](const analysis::Line& line) {
    // However well a move wins, it is no solution where another mates at once.
    const analysis::Score best = deepest.best().score;
    return best.win_percent() - line.score.win_percent() >= kClearLead ||
           (best >= analysis::Score::mate_in(3) && line.score < best);
  };
  const analysis::Line* own = deepest.line_of(solution);
  const bool is_worse =
      own != nullptr ? trails(*own)
                     : trails(deepest.lines.back()) ||
                           trails(evaluator.search({request.history, request.limits, {solution}}).deepest().best());
  return is_worse ? PuzzleStatus::Unsound : PuzzleStatus::NotUnique;
}

}  // namespace

double lead_of_best(const analysis::Iteration& iteration) {
  if (iteration.lines.size() < 2 || iteration.best().score == analysis::Score::mate_in(1)) return 100;
  return analysis::drop(iteration.lines[0].score, iteration.lines[1].score);
}

std::string_view name(PuzzleStatus status) {
  constexpr std::array<std::string_view, 3> kNames{"sound", "not unique", "unsound"};
  return kNames[static_cast<std::size_t>(status)];
}

EngineCheck check_solution(const Puzzle& puzzle, const analysis::AnalysisOptions& options,
                           analysis::Evaluator& evaluator, std::optional<int> verify_depth) {
  const int second_depth = verify_depth.value_or(options.limits.depth + (options.exact ? 0 : 4));
  std::vector<analysis::SearchRequest> requests;
  for (std::size_t ply = 0; ply < puzzle.solution.size(); ply += 2)
    requests.push_back(request_for(puzzle.after(ply), puzzle.solution[ply], options));
  EngineCheck check{evaluator.search_all(requests), 1};
  for (std::size_t step = 0; step < requests.size(); ++step) {
    const Move move = puzzle.solution[2 * step];
    const auto& iterations = check.searches[step].iterations;
    std::optional<int> held_from;
    const Position& position = requests[step].history.current();
    for (auto at = iterations.rbegin(); at != iterations.rend() && holds(position, move, *at); ++at)
      held_from = at->depth;
    check.depth = check.depth && held_from ? std::max(check.depth, held_from) : std::nullopt;

    analysis::Iteration deepest = iterations.back();
    PuzzleStatus status = status_of(requests[step], move, deepest, evaluator);
    if (status > check.status && second_depth > deepest.depth) {
      requests[step].limits.depth = second_depth;
      deepest = evaluator.search(requests[step]).deepest();
      status = status_of(requests[step], move, deepest, evaluator);
    }
    if (status <= check.status) continue;
    check.status = status;
    check.alternative = deepest.lines[deepest.best().move() == move ? 1 : 0].move();
    check.alternative_step = step;
  }
  return check;
}

FoundLine follow_unique_line(const Puzzle& puzzle, double least_lead, const analysis::AnalysisOptions& options,
                             analysis::Evaluator& evaluator) {
  FoundLine found{puzzle.solution};
  History history = puzzle.after(puzzle.solution.size());
  const auto is_hopeless = [least_lead, exact = options.exact](analysis::Iterations iterations) {
    return !exact && iterations.back().depth >= 12 && lead_of_best(iterations.back()) < least_lead / 2;
  };
  std::vector<Move> pending;  // the reply, which joins the line only if a unique move follows
  std::size_t worth_showing = found.moves.size();
  while (found.moves.size() < 2 * kMostSolverMoves - 1 && has_legal_move(history.current()) &&
         history.occurrences() == 1) {
    if (history.current().turn() != puzzle.position().turn()) {
      const bool is_known = !found.searches.empty() && found.searches.back().deepest().best().pv.size() > 1;
      pending = {is_known ? found.searches.back().deepest().best().pv[1]
                          : evaluator.search({history, options.limits}).deepest().best().move()};
      history.play(pending[0]);
      continue;
    }
    const analysis::Iteration& deepest =
        found.searches.emplace_back(evaluator.search({history, options.limits, {}, is_hopeless})).deepest();
    if (lead_of_best(deepest) < least_lead) break;
    pending.push_back(deepest.best().move());
    history.play(pending.back());
    found.moves.insert(found.moves.end(), pending.begin(), pending.end());
    // A move that is the only legal one is nothing to find, so a line does not end on it.
    if (deepest.lines.size() > 1 || is_checkmate(history.current())) worth_showing = found.moves.size();
  }
  found.moves.resize(worth_showing);
  return found;
}

std::vector<Move> solve(const Puzzle& puzzle, const analysis::AnalysisOptions& options,
                        analysis::Evaluator& evaluator) {
  if (!has_legal_move(puzzle.position())) return {};
  // A short mate is given whole, even where slower ways win too.
  const analysis::Line best = evaluator.search({puzzle.history, options.limits}).deepest().best();
  const bool agrees = puzzle.solution.empty() || puzzle.solution[0] == best.move();
  if (agrees && best.score >= analysis::Score::mate_in(5) &&
      is_checkmate(Puzzle{puzzle.history, best.pv}.after(best.pv.size()).current()))
    return best.pv;
  const auto moves = follow_unique_line(puzzle, kUniqueLead, options, evaluator).moves;
  return moves.empty() ? std::vector{best.move()} : moves;
}

}  // namespace blindspot::puzzles
