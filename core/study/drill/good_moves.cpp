#include "core/study/drill/good_moves.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search_memo.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"

namespace blindspot::study {
namespace {

/// Most positions have fewer good moves than this. The others are searched again, without those that are known.
constexpr int kLinesAtOnce = 4;

/// One of the solver's moves.
struct Question {
  std::vector<Move>* accepted;
  History history;
  Move solution;
  std::vector<Move> untried;
  std::optional<analysis::Score> best;
};

/// A first look errs both ways, so it passes on more than it takes to be good.
bool deserves_verdict(analysis::Score score, analysis::Score best) {
  return analysis::drop(best, score) < analysis::kMistakeDrop || analysis::stays_decided(best, score);
}

/// Where there is a short mate, a slower win counts only if it is as sure.
bool is_good_enough(const analysis::Verdict& verdict) {
  return !verdict.labels.judgement && (!verdict.labels.missed_mate || (-verdict.after).is_sure_win());
}

/// Asks again for as long as the last line of an answer may be a good move.
void accept_good_moves(std::vector<Question> open, const analysis::AnalysisOptions& options,
                       analysis::Evaluator& evaluator) {
  const analysis::SearchLimits first_look{std::min(options.limits.depth, analysis::StoppingRule::kLeastDepth),
                                          kLinesAtOnce, options.limits.nodes};
  std::vector<analysis::MoveToJudge> candidates;
  std::vector<std::vector<Move>*> lists;
  while (!open.empty()) {
    std::vector<analysis::SearchRequest> requests;
    requests.reserve(open.size());
    for (const Question& question : open) requests.push_back({question.history, first_look, question.untried});
    auto search = evaluator.search_all(requests);
    for (std::size_t at = 0; at < open.size(); ++at) {
      Question& question = open[at];
      for (const analysis::Line& line : search[at].deepest().lines) {
        if (!question.best) question.best = line.score;
        std::erase(question.untried, line.move());
        if (!deserves_verdict(line.score, *question.best)) {
          question.untried.clear();
        } else if (line.move() != question.solution) {
          candidates.push_back({question.history, line.move()});
          lists.push_back(question.accepted);
        }
      }
    }
    std::erase_if(open, [](const Question& question) { return question.untried.empty(); });
  }

  analysis::SearchMemo engine(evaluator);
  const auto verdicts = analysis::verdicts_on(candidates, options, engine);
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    if (is_good_enough(verdicts[at])) lists[at]->push_back(candidates[at].move);
  }
}

}  // namespace

void add_alternatives(std::span<Card> cards, std::span<const PlayerError> errors,
                      const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  std::multimap<std::string, Move> played_at;
  for (const PlayerError& error : errors) played_at.emplace(position_id(error.better.position()), error.played);

  // Enough to keep the engines busy, and few enough to hold all their searches.
  constexpr std::size_t kQuestionsAtOnce = 64;
  std::vector<Question> questions;
  for (Card& card : cards) {
    card.alternatives.resize(card.puzzle.solver_moves());
    for (std::size_t step = 0; step < card.alternatives.size(); ++step) {
      Question question{&card.alternatives[step], card.puzzle.after(2 * step), card.puzzle.solution[2 * step]};
      question.untried = legal_moves(question.history.current());
      for (auto [at, end] = played_at.equal_range(position_id(question.history.current())); at != end; ++at)
        std::erase(question.untried, at->second);
      if (question.untried.size() > 1) questions.push_back(std::move(question));
    }
    if (questions.size() >= kQuestionsAtOnce) accept_good_moves(std::exchange(questions, {}), options, evaluator);
  }
  accept_good_moves(std::move(questions), options, evaluator);
}

}  // namespace blindspot::study
