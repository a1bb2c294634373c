#include "plugin/render/board_json.hpp"

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/chess/fen.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/wording.hpp"
#include "core/openings/book.hpp"
#include "core/review/note.hpp"
#include "core/review/shown_lines.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

Json result_json(const History& history) {
  if (const auto result = result_on_board(history.current())) return *result;
  return explain::is_drawn_already(history) || history.can_claim_draw() ? Json("1/2-1/2") : Json();
}

}  // namespace

Json board_json(const History& history, human::HumanModels models, const human::Person& mover,
                const human::Rating& scale) {
  constexpr std::array kRatings{1000, 1400, 1800, 2200};
  const Position& position = history.current();
  const auto opening = openings::opening_of(history);
  Json json{{"start", to_fen(history.start(), history.variant())},
            {"played", steps_json(history.start(), history.moves())},
            {"fen", to_fen(position, history.variant())},
            {"result", result_json(history)},
            {"opening", opening ? opening->name : ""},
            {"ratings", Json::array()},
            {"moves", Json::array()}};
  if (!has_legal_move(position)) return json;
  const auto moves_of = [&](const Player& player) {
    return human::Forecaster(models, history, player, {}, {}).forecast({}, false).moves;
  };
  std::map<std::string, Json> by_rating;  // by the move
  for (const int rating : kRatings) {
    json["ratings"].push_back((scale.from_lichess(rating) + 25) / 50 * 50);
    for (const human::HumanMove& human : moves_of(mover.player.rated(rating)))
      by_rating[to_uci(human.move, Variant::Chess960)].push_back(rounded(human.chance, 1000));
  }
  models.policy = mover.policy;
  for (const human::HumanMove& likely : moves_of(mover.player)) {
    Json move = steps_json(position, {&likely.move, 1})[0];
    move["p"] = rounded(likely.chance);
    move["by_rating"] = by_rating[to_uci(likely.move, Variant::Chess960)];
    json["moves"].push_back(std::move(move));
  }
  return json;
}

Json live_position_json(const review::PositionReview& review) {
  Json json = position_json(review);
  const Position& position = review.history.current();
  json["best_line"] = steps_json(position, review.is_over() ? std::vector<Move>() : review.best.line.moves);
  if (!review.tried) return json;
  Json& tried = json["tried"];
  const auto& why = review.tried->why;
  tried["refuted"] = steps_json(position, why ? review::refuted_line(*why) : std::vector<Move>());
  // For a drill, in which the better move is still to be found.
  const bool can_be_told = why && why->lead != explain::Explanation::Lead::Better;
  tried["reason"] = !can_be_told                                    ? ""
                    : why->lead == explain::Explanation::Lead::None ? explain::verdict_in_words(*why)
                                                                    : explain::reason_in_words(*why);
  return json;
}

Json rated_puzzle_json(std::size_t index, const puzzles::RatedPuzzle& rated) {
  const History& history = rated.puzzle.history;
  const puzzles::EngineCheck& check = rated.check.value();
  Json json{{"index", index},
            {"fen", to_fen(history.current(), history.variant())},
            {"solution", steps_json(history.current(), rated.puzzle.solution)},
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
