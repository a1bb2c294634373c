#include "plugin/render/board_json.hpp"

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

Json rated_puzzle_json(std::size_t index, const puzzles::RatedPuzzle& rated) {
  const History& history = rated.puzzle.history;
  const puzzles::EngineCheck& check = rated.check.value();
  Json json{{"index", index},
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
