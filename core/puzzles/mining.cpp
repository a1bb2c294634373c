#include "core/puzzles/mining.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/san.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/wording.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/puzzles/rated_puzzle.hpp"

namespace blindspot::puzzles {
namespace {

constexpr analysis::Score kWinning = analysis::Score::centipawns(200);

/// Win% points that the opponent's move must have given away. Without that, the "puzzle" is a recapture or a
/// mopping-up.
constexpr double kLeastGift = 15;

/// A defence must keep at least this, and the other moves lose so many Win% points more. From a level position there is
/// less to lose than from a won one.
constexpr analysis::Score kHolding = analysis::Score::centipawns(-120);
constexpr double kDefenceLead = 22;

/// Whether a candidate is still the moment of an earlier puzzle: within or just after its line, or the same shot again.
bool repeats_moment(const GamePuzzle& earlier, const analysis::GameAnalysis& analysis, std::size_t ply) {
  constexpr std::size_t kLingeringPlies = 8;
  const std::vector<Move>& solution = earlier.puzzle.solution;
  const auto played = analysis.history.moves().subspan(earlier.ply);
  const auto followed = static_cast<std::size_t>(
      std::mismatch(solution.begin(), solution.end(), played.begin(), played.end()).first - solution.begin());
  return ply <= earlier.ply + followed + 1 || (ply <= earlier.ply + kLingeringPlies &&
                                               analysis.searches[ply].deepest().best().move().to() == solution[0].to());
}

std::string explanation_of(const MinedPuzzle& mined, PuzzleKind kind, const explain::Searcher& searcher) {
  const analysis::Iteration& first = mined.searches[0].deepest();
  const History& history = mined.puzzle.history;
  // The solution is the verified part of the line, and the last search says how it goes on.
  analysis::Line line{first.best().score, mined.puzzle.solution};
  const std::vector<Move>& rest = mined.searches[mined.puzzle.solver_moves() - 1].deepest().best().pv;
  line.pv.insert(line.pv.end(), rest.begin() + 1, rest.end());
  const explain::ExplainedLine solution = explain::explain_best(history, line, searcher);
  const bool is_defence = kind == PuzzleKind::Defence;
  std::string text =
      explain::advice_in_words(is_defence ? explain::Advice::OnlyDefence : explain::Advice::Solution, solution);
  if (first.lines.size() < 2 || (solution.wins() && !is_defence)) return text;
  return text + ' ' + explain::rival_in_words(explain::explain_line(history, first.lines[1], first.best(), searcher));
}

Expected<GamePuzzle> filtered(GamePuzzle found, const MiningOptions& options) {
  if (options.excluded.contains(position_id(found.puzzle.position()))) return Problem{"in the excluded set"};
  if (found.rating.rounded() < options.lowest_rating || found.rating.rounded() > options.highest_rating)
    return Problem{"outside the range of ratings"};
  const auto has = [&](const std::string& theme) { return found.themes.contains(theme); };
  if (!options.themes.empty() && std::none_of(options.themes.begin(), options.themes.end(), has))
    return Problem{"none of the themes"};
  return found;
}

}  // namespace

std::vector<PuzzleCandidate> puzzle_candidates(const analysis::GameAnalysis& analysis, ByColor<bool> judged) {
  std::vector<PuzzleCandidate> candidates;
  for (std::size_t ply = 1; ply < analysis.plies(); ++ply) {
    if (analysis.played(ply - 1).is_null()) continue;
    const Color solver = analysis.mover(ply);
    const analysis::Score score = analysis.scores[ply].seen_by(solver);
    const bool is_gift =
        analysis::drop(score, analysis.scores[ply - 1].seen_by(solver)) >= kLeastGift && score >= kWinning;
    if (is_gift && judged[solver] && (analysis.labels[ply].only_move || score == analysis::Score::mate_in(1))) {
      candidates.push_back({ply, PuzzleKind::Chance});
    } else if (is_gift && !judged[solver]) {
      candidates.push_back({ply, PuzzleKind::Punishment});
    } else if (judged[solver] && analysis.labels[ply].missed && score >= kHolding && score < kWinning) {
      candidates.push_back({ply, PuzzleKind::Defence});
    }
  }
  return candidates;
}

Expected<MinedPuzzle> verify_candidate(const analysis::GameAnalysis& analysis, PuzzleCandidate candidate,
                                       double least_lead, const analysis::AnalysisOptions& options,
                                       analysis::Evaluator& evaluator) {
  const auto [ply, kind] = candidate;
  if (kind == PuzzleKind::Defence) least_lead = std::min(least_lead, kDefenceLead);
  const Problem not_unique{"another first move is nearly as good"};
  if (!options.exact && lead_of_best(analysis.searches[ply].deepest()) < least_lead * 2 / 3) return not_unique;
  Puzzle puzzle{analysis.history.first(ply).last(1)};
  FoundLine found = follow_unique_line(puzzle, least_lead, options, evaluator);
  if (found.moves.empty()) return not_unique;
  puzzle.solution = std::move(found.moves);
  const bool mates = is_checkmate(puzzle.after(puzzle.solution.size()).current());
  const analysis::Score last = found.searches[puzzle.solver_moves() - 1].deepest().best().score;
  if (kind == PuzzleKind::Defence) {
    if (last < kHolding) return Problem{"the line does not hold"};
    return MinedPuzzle{std::move(puzzle), std::move(found.searches)};
  }
  if (!mates && last.mates()) return Problem{"the way to mate is not unique"};
  if (!mates && last < kWinning) return Problem{"the line does not win"};
  if (!mates && puzzle.solution.size() == 1) {
    if (kind == PuzzleKind::Chance && puzzle.solution[0] == analysis.played(ply))
      return Problem{"a single move, which the player found"};
    if (!puzzle.position().victim(puzzle.solution[0])) return Problem{"a single move, whose point does not show"};
  }
  return MinedPuzzle{std::move(puzzle), std::move(found.searches)};
}

std::vector<Expected<GamePuzzle>> mine_game(const analysis::GameAnalysis& analysis, ByColor<bool> judged,
                                            const MiningOptions& options, analysis::AnalysisOptions searches,
                                            const PuzzleModels& models, analysis::Evaluator& evaluator) {
  const explain::Searcher searcher(evaluator, searches.limits);
  searches.limits.depth = options.verify_depth;
  const auto puzzle_at = [&](PuzzleCandidate candidate) -> Expected<GamePuzzle> {
    const auto [ply, kind] = candidate;
    if (options.missed_only && kind == PuzzleKind::Chance && !analysis.labels[ply].missed &&
        !analysis.labels[ply].missed_mate)
      return Problem{"the player found it"};
    auto mined = verify_candidate(analysis, candidate, options.least_lead, searches, evaluator);
    if (!mined) return mined.failure();
    const PuzzleInputs inputs(models.policy, mined->puzzle);
    return GamePuzzle{ply,
                      mined->puzzle,
                      models.rating.rate(inputs, mined->searches),
                      themes_with_engine(models.themes.themes(inputs), mined->searches[0].deepest().best().score),
                      kind,
                      explanation_of(*mined, kind, searcher)};
  };
  // A puzzle that a filter drops still takes its moment, so that an excluded puzzle does not come back as its twin.
  std::optional<GamePuzzle> latest;
  std::vector<Expected<GamePuzzle>> results;
  for (const PuzzleCandidate candidate : puzzle_candidates(analysis, judged)) {
    if (!options.kinds.empty() && !options.kinds.contains(candidate.kind)) continue;
    if (latest && repeats_moment(*latest, analysis, candidate.ply)) {
      results.emplace_back(Problem{"the same moment as another"});
      continue;
    }
    Expected<GamePuzzle> found = puzzle_at(candidate);
    if (found) latest = *found;
    results.push_back(found ? filtered(std::move(*found), options) : std::move(found));
  }
  return results;
}

}  // namespace blindspot::puzzles
