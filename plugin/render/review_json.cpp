#include "plugin/render/review_json.hpp"

#include <cstddef>
#include <span>
#include <utility>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/wording.hpp"
#include "core/human/forecaster.hpp"
#include "core/review/move_review.hpp"
#include "core/review/note.hpp"
#include "core/review/story_wording.hpp"

namespace blindspot::render {
namespace {

Json likeliest_json(const review::MoveReview& move) {
  constexpr std::size_t kShown = 3;
  Json moves = Json::array();
  if (!move.peers) return moves;
  for (const human::HumanMove& human : move.peers->forecast.moves) {
    if (moves.size() == kShown) break;
    moves.push_back({{"uci", to_uci(human.move, move.variant)},
                     {"san", to_san(move.position, human.move)},
                     {"p", rounded(human.chance)},
                     {"loses", or_null(human.loses)}});
  }
  return moves;
}

Json why_json(const explain::Explanation& why, Variant variant) {
  return {{"kind", name(why.kind)},
          {"idea", why.reason() != nullptr ? Json(name(why.reason()->id)) : Json()},
          {"motif", why.motif().empty() ? Json() : Json(why.motif())},
          {"text", explain::in_words(why)},
          {"refutation", moves_json(why.refutation.line.moves, variant)},
          {"better", moves_json(why.better.line.moves, variant)},
          {"threat", moves_json(why.threat(), variant)},
          {"expected", why.expected ? Json(to_uci(*why.expected, variant)) : Json()}};
}

Json story_json(const review::GameReview& review) {
  const review::Story& story = review.story;
  return {{"text", review::story_in_words(review)},
          {"turning_point", story.turning_point() != nullptr ? Json(story.turning_point()->ply + 1) : Json()},
          {"ending", name(story.ending)}};
}

Json opening_json(const std::optional<openings::Opening>& opening) {
  return opening ? Json{{"eco", opening->eco}, {"name", opening->name}, {"ply", opening->ply}} : Json();
}

Json played_like_json(const review::SideReview& side) {
  return side.judged && side.played_like ? Json(*side.played_like) : Json();
}

Json accuracy_json(const review::SideReview& side) { return side.judged ? rounded(side.accuracy, 10) : Json(); }

}  // namespace

Json moves_json(std::span<const Move> moves, Variant variant) {
  Json json = Json::array();
  for (const Move move : moves) json.push_back(to_uci(move, variant));
  return json;
}

Json steps_json(Position position, std::span<const Move> moves) {
  Json steps = Json::array();
  for (const Move move : moves) {
    steps.push_back({{"san", to_san(position, move)}, {"uci", to_uci(move, Variant::Chess960)}});
    position.play(move);
  }
  return steps;
}

Json score_json(analysis::WhiteScore score) {
  const analysis::Score white = score.seen_by(Color::White);
  const auto mate = white.mate();
  Json json = mate ? Json{{"mate", *mate}} : Json{{"cp", white.clamped()}};
  if (white.is_tablebase()) json["tablebase"] = true;
  return json;
}

Json lines_json(std::span<const analysis::Line> lines, Color mover, Variant variant) {
  Json json = Json::array();
  for (const analysis::Line& line : lines)
    json.push_back({{"eval", score_json({line.score, mover})}, {"pv", moves_json(line.pv, variant)}});
  return json;
}

Json tags_json(const Game& game) {
  Json tags = Json::object();
  for (const auto& [name, value] : game.tags) tags[name] = value;
  return tags;
}

Json move_json(const review::MoveReview& move) {
  return {{"ply", move.ply + 1},
          {"san", to_san(move.position, move.played)},
          {"uci", to_uci(move.played, move.variant)},
          {"eval", move.ends_game() ? Json() : score_json(move.after)},
          {"best", to_uci(move.best().move(), move.variant)},
          {"judgement", move.labels.judgement ? Json(name(*move.labels.judgement)) : Json()},
          {"only_move", move.labels.only_move},
          {"missed", move.labels.missed},
          {"p_miss", rounded(move.miss_chance())},
          {"depth", move.depth},
          {"nodes", move.nodes},
          {"lines", lines_json(move.lines, move.mover(), move.variant)},
          {"engine_depth", move.settled_depth},
          {"found_from", or_null(move.found_by_most_from())},
          {"p_mistake", move.peers ? rounded(move.peers->forecast.mistake_chance) : Json()},
          {"likeliest", likeliest_json(move)},
          {"note", review::note_on(move)},
          {"clock", rounded(move.time.clock, 10)},
          {"seconds", rounded(move.time.spent, 10)},
          {"usual_seconds", rounded(move.time.usual, 10)},
          {"book", move.book},
          {"why", move.why ? why_json(*move.why, move.variant) : Json()},
          {"idea", move.found && move.found->idea ? Json(name(move.found->idea->id)) : Json()}};
}

Json position_json(const review::PositionReview& review) {
  const Position& position = review.history.current();
  const Variant variant = review.history.variant();
  Json moves = Json::array();
  for (const human::HumanMove& human : review.peers.forecast.moves)
    moves.push_back({{"uci", to_uci(human.move, variant)},
                     {"san", to_san(position, human.move)},
                     {"p", rounded(human.chance, 1e6)}});
  return {{"fen", to_fen(position, variant)},
          {"best", review.is_over() ? Json() : Json(to_uci(review.search.best().move(), variant))},
          {"lines", lines_json(review.search.lines, position.turn(), variant)},
          {"only_move", review.only_move},
          {"p_miss", rounded(review.peers.miss_chance())},
          {"note", review::note_on(review)},
          {"moves", std::move(moves)},
          {"tried", review.tried ? move_json(*review.tried) : Json()}};
}

Json review_json(std::size_t index, const Game& game, const review::GameReview& review) {
  Json moves = Json::array();
  for (const review::MoveReview& move : review.moves) moves.push_back(move_json(move));
  const Json accuracy{{"white", accuracy_json(review.sides[Color::White])},
                      {"black", accuracy_json(review.sides[Color::Black])}};
  return {{"index", index},
          {"tags", tags_json(game)},
          {"accuracy", accuracy},
          {"moves", std::move(moves)},
          {"opening", opening_json(review.opening)},
          {"story", story_json(review)},
          {"played_like",
           {{"white", played_like_json(review.sides[Color::White])},
            {"black", played_like_json(review.sides[Color::Black])}}}};
}

}  // namespace blindspot::render
