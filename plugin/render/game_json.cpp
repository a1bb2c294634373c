#include "plugin/render/game_json.hpp"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/human/forecaster.hpp"
#include "core/openings/book.hpp"
#include "core/review/move_review.hpp"
#include "core/review/note.hpp"
#include "core/review/shown_lines.hpp"
#include "core/review/story_wording.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

/// Lichess ratings at which the miss chance is given.
constexpr int kCurveFrom = 800;
constexpr int kCurveTo = 2400;
constexpr int kCurveStep = 200;

/// Only these keys, and only where they have a value: a report may hold 50,000 moves.
Json subset(Json object, std::initializer_list<const char*> keys) {
  Json kept = Json::object();
  for (const char* key : keys) {
    const auto value = object.find(key);
    // NOLINTNEXTLINE(readability-container-size-empty): to JSON, no string is empty
    if (value != object.end() && !value->empty() && *value != "" && *value != false) kept[key] = std::move(*value);
  }
  return kept;
}

/// Without commands such as [%clk].
std::string prose_of(std::span<const std::string> comments) {
  std::string text;
  const std::string all = join(comments, " ");
  for (std::size_t at = 0; at < all.size();) {
    const std::size_t open = all.find("[%", at);
    const std::size_t close = all.find(']', open);
    text.append(all, at, close == std::string::npos ? close : open - at);
    at = close == std::string::npos ? all.size() : close + 1;
  }
  return join(words(text), " ");
}

Json step_json(const Position& position, Move move, Variant variant) {
  return {{"san", to_san(position, move)}, {"uci", to_uci(move, variant)}};
}

Json variation_json(const Variation& variation, Position position, Variant variant);

/// What the user's PGN holds at a move.
Json own_json(const GameMove& node, const Position& position, Variant variant) {
  Json own = subset({{"comment", prose_of(node.comments)}}, {"comment"});
  for (const Glyph glyph : node.glyphs) own["signs"].push_back(sign_of(glyph));
  for (const Variation& variation : node.alternatives)
    own["alternatives"].push_back(variation_json(variation, position, variant));
  return own;
}

Json variation_json(const Variation& variation, Position position, Variant variant) {
  Json moves = Json::array();
  for (const GameMove& node : variation.moves) {
    moves.push_back(step_json(position, node.move, variant));
    moves.back().update(own_json(node, position, variant));
    position.play(node.move);
  }
  return {{"before", prose_of(variation.comments_before)},
          {"moves", std::move(moves)},
          {"after", prose_of(variation.comments_after)}};
}

Json shown_json(const review::MoveReview& move) {
  Json lines = Json::array();
  for (const review::ShownLine& line : review::shown_lines(move)) {
    Position position = move.position;
    Json steps = Json::array();
    for (const Move step : line.moves) {
      steps.push_back(step_json(position, step, move.variant));
      position.play(step);
    }
    lines.push_back({{"kind", name(line.kind)}, {"moves", std::move(steps)}});
  }
  return lines;
}

void add_miss_curve(const review::MoveReview& move, Json& json) {
  if (!move.miss_chance() || (move.weight == 0 && !move.labels.only_move)) return;
  const human::PositionForecast& forecast = move.peers->forecast;
  json["p_miss"] = rounded(move.real_miss_chance());
  // A flat curve would say that the rating does not matter, where we just cannot tell how.
  constexpr double kLeastFall = 0.1;
  if (forecast.miss->at(kCurveFrom) - forecast.miss->at(kCurveTo) < kLeastFall) return;
  for (int rating = kCurveFrom; rating <= kCurveTo; rating += kCurveStep)
    json["curve"].push_back(rounded(std::max(0.0, forecast.miss->at(rating) - forecast.equal_mates), 100));
}

Json report_move_json(Json whole, const review::MoveReview& move, const GameMove& node) {
  Json json = subset(std::move(whole), {"san", "uci", "eval", "p_mistake", "likeliest", "note"});
  if (move.peers) {
    json["best"] = to_uci(move.best().move(), move.variant);
    json["best_san"] = to_san(move.position, move.best().move());
    if (move.is_mistake()) json["p_mistake"] = rounded(move.peers->mistake_chance_with(move.played));  // as in the note
    // The page shows the likeliest move but the best, which is among the first two.
    Json& likeliest = json["likeliest"];
    if (likeliest.size() > 2) likeliest.erase(2);
    for (Json& human : likeliest) human.erase("loses");
  }
  add_miss_curve(move, json);
  json.update(
      subset({{"sign", move.glyph ? sign_of(*move.glyph) : ""}, {"key", move.weight > 0}, {"shown", shown_json(move)}},
             {"sign", "key", "shown"}));
  json.update(own_json(node, move.position, move.variant));
  return json;
}

std::string_view shown_name(const Game& game, Color color) {
  const std::string_view given = player_name(game, color);
  return given.empty() || given == "?" ? name(color) : given;
}

Json side_json(const Game& game, Color color, const review::SideReview& side) {
  return {{"name", shown_name(game, color)},
          {"rating", side.rating.own},
          {"scale", name(side.rating.scale)},
          {"assumed", side.rating.assumed},
          {"curveFrom", side.rating.from_lichess(kCurveFrom)},
          {"curveTo", side.rating.from_lichess(kCurveTo)},
          {"judged", side.is_own},
          {"accuracy", rounded(side.accuracy, 1)}};
}

}  // namespace

Json report_game_json(std::size_t index, const Game& game, const review::GameReview& review) {
  Json json = review_json(index, game, review);
  json.erase("tags");
  json.erase("accuracy");
  json.erase("opening");
  json.erase("played_like");
  for (const review::MoveReview& move : review.moves) {
    Json& whole = json["moves"][move.ply];
    whole = report_move_json(std::move(whole), move, game.main_line.moves[move.ply]);
  }
  for (const Color color : kColors) json["sides"].push_back(side_json(game, color, review.sides[color]));
  json.update({{"date", date_of(game).value_or("")},
               {"event", game.tag("Event")},
               {"result", game.result},
               {"fen", to_fen(game.start)},
               {"chess960", review.history.variant() == Variant::Chess960},
               {"eval", score_json(review.first_score)},
               {"comment", prose_of(game.main_line.comments_before)},
               {"story", review::story_with_figures(review)}});
  return json;
}

Json game_row_json(std::size_t index, const Game& game, ByColor<bool> judged) {
  const auto opening = openings::opening_of(game.history());
  const auto pace = speed(game);
  Json row{{"index", index},
           {"date", date_of(game).value_or("")},
           {"result", game.result},
           {"opening", opening ? opening->name : ""},
           {"speed", pace ? name(*pace) : ""},
           {"mistakes", nullptr}};
  for (const Color color : kColors)
    row["sides"].push_back({{"name", shown_name(game, color)},
                            {"rating", or_null(tagged_rating(game, color))},
                            {"judged", judged[color]},
                            {"accuracy", nullptr}});
  return row;
}

Json game_row_json(std::size_t index, const Game& game, const review::GameReview& review) {
  Json row = game_row_json(index, game, {{review.sides[Color::White].judged, review.sides[Color::Black].judged}});
  int mistakes = 0;
  for (const Color color : kColors) {
    row["sides"][color == Color::White ? 0 : 1]["accuracy"] = rounded(review.sides[color].accuracy, 1);
    mistakes += review.sides[color].mistakes + review.sides[color].blunders;
  }
  row["mistakes"] = mistakes;
  return row;
}

}  // namespace blindspot::render
