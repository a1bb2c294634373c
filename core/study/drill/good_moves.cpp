#include "core/study/drill/good_moves.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"

namespace blindspot::study {
namespace {

constexpr int kDepth = 10;
/// Most positions have fewer good moves than this. The others are searched again, without those that are known.
constexpr int kLinesAtOnce = 4;

/// One of the solver's moves.
struct Question {
  Card* card;
  std::size_t step;
  History history;
  std::vector<Move> untried;
  std::optional<analysis::Score> best;
};

bool is_good_enough(analysis::Score score, analysis::Score best) {
  // Where there is a short mate, the exercise is to give mate.
  if (best >= analysis::Score::mate_in(4)) return score.mates();
  return !analysis::judge(best, score, kDepth);
}

/// Returns whether more good moves may be among the untried.
bool take_answer(Question& question, const analysis::Iteration& found) {
  const Move solution = question.card->puzzle.solution[2 * question.step];
  if (!question.best) question.best = found.best().score;
  for (const analysis::Line& line : found.lines) {
    if (!is_good_enough(line.score, *question.best)) return false;
    if (line.move() != solution) question.card->alternatives[question.step].push_back(line.move());
    std::erase(question.untried, line.move());
  }
  return !question.untried.empty();
}

}  // namespace

void add_alternatives(std::span<Card> cards, std::span<const PlayerError> errors, analysis::SearchLimits limits,
                      analysis::Evaluator& evaluator) {
  std::multimap<std::string, const PlayerError*> errors_at;
  for (const PlayerError& error : errors) errors_at.emplace(position_id(error.better.position()), &error);

  std::vector<Question> open;
  for (Card& card : cards) {
    card.alternatives.resize(card.puzzle.solver_moves());
    for (std::size_t step = 0; step < card.alternatives.size(); ++step) {
      Question question{&card, step, card.puzzle.after(2 * step)};
      question.untried = legal_moves(question.history.current());
      bool is_settled = false;
      for (auto [at, end] = errors_at.equal_range(position_id(question.history.current())); at != end; ++at) {
        is_settled = is_settled || at->second->has_one_answer;
        std::erase(question.untried, at->second->played);
      }
      if (!is_settled && question.untried.size() > 1) open.push_back(std::move(question));
    }
  }

  limits.depth = std::min(limits.depth, kDepth);
  limits.lines = kLinesAtOnce;
  while (!open.empty()) {
    std::vector<analysis::SearchRequest> requests;
    requests.reserve(open.size());
    for (const Question& question : open) requests.push_back({question.history, limits, question.untried});
    const auto searches = evaluator.search_all(requests);
    std::vector<Question> still_open;
    for (std::size_t at = 0; at < open.size(); ++at) {
      if (take_answer(open[at], searches[at].deepest())) still_open.push_back(std::move(open[at]));
    }
    open = std::move(still_open);
  }
}

}  // namespace blindspot::study
