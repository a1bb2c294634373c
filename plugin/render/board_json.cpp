#include "plugin/render/board_json.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/san.hpp"
#include "core/openings/book.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {

Json choices_json(const review::Choices& choices) {
  const History& history = choices.history;
  const auto opening = openings::opening_of(history);
  Json moves = Json::array();
  for (const review::Choice& choice : choices.moves) {
    Json& move = moves.emplace_back(step_json(history.current(), choice.move, history.variant()));
    move["p"] = rounded(choice.chance);
    for (const double chance : choice.by_rating) move["by_rating"].push_back(rounded(chance, 1000));
  }
  return {{"start", to_fen(history.start(), history.variant())},
          {"played", steps_json(history.start(), history.moves(), history.variant())},
          {"fen", to_fen(history.current(), history.variant())},
          {"result", or_null(choices.result)},
          {"opening", opening ? opening->name : ""},
          {"ratings", choices.ratings},
          {"moves", std::move(moves)}};
}

Json live_lines_json(const api::LiveLines& live) {
  constexpr std::array kStates{"searching", "finished", "interrupted"};
  constexpr std::size_t kMostLines = 3;
  constexpr std::size_t kMostPlies = 16;
  Json json{{"state", kStates[static_cast<std::size_t>(live.state)]},
            {"depth", live.depth()},
            {"lines", Json::array()},
            {"moves", Json::array()}};
  if (live.depth() == 0) return json;
  const Position& position = live.report->history.current();
  const Variant variant = live.report->history.variant();
  for (const analysis::Line& line : live.report->iterations.back().lines) {
    if (json["lines"].size() == kMostLines) break;
    json["lines"].push_back(
        {{"eval", score_json({line.score, position.turn()})},
         {"moves", steps_json(position, std::span(line.pv).first(std::min(line.pv.size(), kMostPlies)), variant)}});
  }
  for (const human::HumanMove& human : live.report->forecast.moves)
    json["moves"].emplace_back(step_json(position, human.move, variant))["p"] = rounded(human.chance);
  return json;
}

Json rated_puzzle_json(std::size_t index, std::string_view id, const puzzles::RatedPuzzle& rated) {
  const History& history = rated.puzzle.history;
  const puzzles::EngineCheck& check = rated.check.value();
  Json json{{"index", index},
            {"id", id},
            {"fen", to_fen(history.current(), history.variant())},
            {"solution", steps_json(history.current(), rated.puzzle.solution, history.variant())},
            {"rating", rated.rating.rounded()},
            {"low", rated.rating.low()},
            {"high", rated.rating.high()},
            {"themes", rated.themes},
            {"status", name(check.status)},
            {"alternative", nullptr},
            {"stops_short", rated.stops_short}};
  if (check.status != puzzles::PuzzleStatus::Sound)
    json["alternative"] =
        to_numbered_san(rated.puzzle.after(2 * check.alternative_step).current(), {&check.alternative, 1});
  return json;
}

}  // namespace blindspot::render
