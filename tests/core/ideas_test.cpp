#include <cstddef>
#include <fstream>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/explain/continuation.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/idea_wording.hpp"
#include "core/explain/ideas/proposal.hpp"
#include "core/explain/outcome.hpp"
#include "core/explain/searcher.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/scripted_engine.hpp"
#include "tests/support/test_files.hpp"

namespace blindspot {
namespace {

/// A row of tests/support/ideas.txt, which says what the fields are.
using IdeaCase = std::vector<std::string>;

std::vector<IdeaCase> idea_cases() {
  std::vector<IdeaCase> cases;
  std::ifstream file(source_path("tests/support/ideas.txt"));
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    IdeaCase& fields = cases.emplace_back();
    for (const std::string_view field : split(line, '|')) fields.emplace_back(trim(field));
  }
  return cases;
}

/// "SCORE: MOVES"
analysis::Line scored_line(const Position& start, std::string_view field) {
  return line_of(start, field.substr(0, field.find(':')), field.substr(field.find(':') + 1));
}

explain::Continuation continuation_of(const History& game, const analysis::Line& line, const Position& counted_from) {
  return {game, line, explain::outcome_of(game, line, counted_from, {.draw_matters = true}, {})};
}

/// The FEN may be followed by the move that was just played.
History game_in(const std::string& field) {
  const std::size_t comma = field.find(',');
  const History game = game_of(field.substr(0, comma));
  return comma == std::string::npos ? game : game.after(line_of(game.current(), "0", field.substr(comma + 1)).move());
}

std::string words_for_line(const IdeaCase& row) {
  const History game = game_in(row[2]);
  explain::Continuation line = continuation_of(game, scored_line(game.current(), row[3]), game.current());
  if (row.size() > 4) {
    const std::string_view beside = std::string_view(row[4]).substr(row[4].find(':') + 1);
    const auto moves = words(beside);
    const Position position = line.first().after.after(line_of(line.first().after, "0", moves[0]).move());
    ScriptedEngine engine;
    engine.add(position, row[4].substr(0, row[4].find(':')), join(std::span(moves).subspan(1), " "));
    explain::look_beside(line, {engine, {}});
  }
  for (const explain::Proposal& proposal : explain::ideas_in(line)) {
    if (name(proposal.idea.id) == row[0]) return explain::move_in_words({line.outcome, proposal.idea});
  }
  return "";
}

std::string words_for_comparison(const IdeaCase& row) {
  const History game = game_in(row[2]);
  const analysis::Line best = scored_line(game.current(), row[3]);
  const analysis::Line line = scored_line(game.current(), row[4].substr(row[4].find(' ') + 1));
  const analysis::Line answer{-line.score, {line.pv.begin() + 1, line.pv.end()}};
  const explain::Continuation better = continuation_of(game, best, game.current());
  const explain::Continuation refutation = continuation_of(game.after(line.move()), answer, game.current());
  for (const explain::Proposal& proposal :
       explain::concessions_in({better, refutation, {game.current(), line.move()}})) {
    if (name(proposal.idea.id) == row[0]) return explain::flaw_in_words(proposal.idea, game.current().turn());
  }
  const explain::Explanation why = explain::explain_line(game, line, best, {});
  if (why.flaw && name(why.flaw->id) == row[0]) return explain::flaw_in_words(*why.flaw, game.current().turn());
  return why.better.idea && name(why.better.idea->id) == row[0] ? explain::move_in_words(why.better) : "";
}

}  // namespace

TEST_CASE("ideas: each is seen in its example, and put in words") {
  for (const IdeaCase& row : idea_cases()) {
    INFO(join(row, " | "));
    const bool is_comparison = row.size() > 4 && row[4].starts_with("played");
    CHECK((is_comparison ? words_for_comparison(row) : words_for_line(row)) == row[1]);
  }
}

TEST_CASE("ideas: each has an example, and an id of its own") {
  std::set<std::string> shown;
  for (const IdeaCase& row : idea_cases()) {
    if (!row[1].empty()) shown.insert(row[0]);
  }
  std::set<std::string> ids;
  for (const explain::IdeaId id : explain::all_ideas()) CHECK(ids.emplace(name(id)).second);
  CHECK(shown == ids);
}

}  // namespace blindspot
