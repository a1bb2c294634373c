#include "core/study/repertoire/opening_survey.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "core/analysis/search_memo.hpp"
#include "core/analysis/verdict.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/openings/book.hpp"
#include "core/study/repertoire/move_check.hpp"

namespace blindspot::study {
namespace {

constexpr std::size_t kFewestJudged = 5;  // games

class TreeWalk {
 public:
  TreeWalk(const OpeningRecord& record, Color side, std::size_t fewest_games)
      : record_(record), side_(side), fewest_games_(fewest_games) {}

  void add_lines_from(const History& history, std::size_t level) {
    for (const OpeningRecord::Choice& choice : record_.find(history.current())->choices) {
      if (choice.results.games < fewest_games_) break;
      SurveyLine line{history, history.plies(), level};
      const OpeningRecord::Node* node = follow(line, choice.move);
      // A line goes on for as long as all of its games do.
      while (!line.transposes && node->choices.size() == 1 && node->choices[0].results.games == node->results.games)
        node = follow(line, node->choices[0].move);
      line.results = node->results;
      if (const auto opening = openings::opening_of(line.history)) line.name = opening->name;
      lines.push_back(line);
      if (!line.transposes) add_lines_from(line.history, level + 1);
    }
  }

  std::vector<SurveyLine> lines;

 private:
  const OpeningRecord::Node* follow(SurveyLine& line, Move move) {
    const Position before = line.history.current();
    line.history.play(move);
    const Position& after = line.history.current();
    if (before.turn() == side_ && !line.leaves_book && openings::is_in_book(before) && !openings::is_in_book(after))
      line.leaves_book = line.history.plies() - 1;
    line.transposes = !shown_.insert(position_id(after)).second;
    return record_.find(after);
  }

  const OpeningRecord& record_;
  Color side_;
  std::size_t fewest_games_;
  std::set<std::string> shown_{position_id(Position())};
};

/// Standard deviations below what the ratings expect. If the player falls short in all games with the colour, as while
/// a rating is too high, only what goes beyond that counts.
double shortfall(const Results& line, const Results& all) {
  if (line.finished == 0) return 0;
  const double usual = std::max(0.0, *all.expected_score() - *all.score());
  return (*line.expected_score() - *line.score() - usual) * 2 * std::sqrt(static_cast<double>(line.finished));
}

bool is_within(const History& longer, const History& start) {
  return longer.plies() >= start.plies() &&
         std::equal(start.moves().begin(), start.moves().end(), longer.moves().begin());
}

/// Of a line and those that hang from it, only the worst is named.
std::vector<std::size_t> weak_lines(std::span<const SurveyLine> lines, const Results& all) {
  std::vector<std::size_t> order;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!lines[at].transposes && lines[at].is_weak) order.push_back(at);
  }
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return shortfall(lines[a].results, all) > shortfall(lines[b].results, all);
  });
  std::vector<std::size_t> weak;
  for (const std::size_t at : order) {
    const auto overlaps = [&](std::size_t other) {
      return is_within(lines[at].history, lines[other].history) || is_within(lines[other].history, lines[at].history);
    };
    if (std::none_of(weak.begin(), weak.end(), overlaps)) weak.push_back(at);
  }
  return weak;
}

std::vector<analysis::MoveToJudge> repeated_moves(const OpeningRecord& record, Color side) {
  std::vector<analysis::MoveToJudge> repeated;
  for (const auto& [id, node] : record.nodes()) {
    for (const OpeningRecord::Choice& choice : node.choices) {
      if (node.history.current().turn() == side && choice.results.games > 1)
        repeated.push_back({node.history, choice.move});
    }
  }
  return repeated;
}

/// A first move that nearly all the games share is no opening.
std::optional<std::size_t> worst_line(std::span<const SurveyLine> lines, const Results& all) {
  std::optional<std::size_t> worst;
  double most = 0;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const Results& results = lines[at].results;
    const bool is_opening = lines[at].history.plies() > 1 || 2 * results.games < all.games;
    if (!is_opening || lines[at].transposes || results.finished < kFewestJudged || shortfall(results, all) <= most)
      continue;
    most = shortfall(results, all);
    worst = at;
  }
  return worst;
}

}  // namespace

bool scores_badly(const Results& line, const Results& all) {
  return line.finished >= kFewestJudged && shortfall(line, all) >= 1.4;
}

std::vector<RepeatedError> repeated_errors(const OpeningRecord& record, Color side,
                                           const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  analysis::SearchMemo engine(evaluator);
  const auto repeated = doubtful(repeated_moves(record, side), options.limits, engine);
  const auto verdicts = analysis::verdicts_on(repeated, options, engine);
  std::vector<RepeatedError> errors;
  for (std::size_t at = 0; at < repeated.size(); ++at) {
    if (!verdicts[at].labels.judgement) continue;
    const OpeningRecord::Node& node = *record.find(repeated[at].history.current());
    const Results& results = std::find_if(node.choices.begin(), node.choices.end(), [&](const auto& choice) {
                               return choice.move == repeated[at].move;
                             })->results;
    errors.push_back(
        {repeated[at].history, explain::explain_verdict(repeated[at], verdicts[at], {engine, options.limits}), results,
         node.results.games, verdicts[at].loss(), verdicts[at].labels.judgement >= analysis::Judgement::Mistake});
  }
  // One real mistake matters more than a few slight ones.
  const auto harm = [](const RepeatedError& error) {
    return error.loss * error.loss * static_cast<double>(error.results.games);
  };
  std::stable_sort(errors.begin(), errors.end(),
                   [&](const RepeatedError& a, const RepeatedError& b) { return harm(a) > harm(b); });
  return errors;
}

OpeningSurvey survey_of(const OpeningRecord& record, Color side, std::optional<std::size_t> fewest_games,
                        const analysis::AnalysisOptions& options, analysis::Evaluator* evaluator) {
  const OpeningRecord::Node* start = record.find(Position());
  if (start == nullptr) return {};
  const std::size_t games = start->results.games;
  TreeWalk walk(record, side, fewest_games.value_or(std::max<std::size_t>(games < 5 ? 1 : 2, games / 30)));
  walk.add_lines_from({}, 0);
  for (SurveyLine& line : walk.lines) line.is_weak = scores_badly(line.results, start->results);
  return {start->results, walk.lines, weak_lines(walk.lines, start->results), worst_line(walk.lines, start->results),
          evaluator != nullptr ? repeated_errors(record, side, options, *evaluator) : std::vector<RepeatedError>()};
}

}  // namespace blindspot::study
