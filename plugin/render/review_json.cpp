#include "plugin/render/review_json.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/chess/move.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/wording.hpp"
#include "core/human/forecaster.hpp"
#include "core/review/move_review.hpp"
#include "core/review/note.hpp"
#include "core/review/phase_accuracy.hpp"
#include "core/review/shown_lines.hpp"
#include "core/review/story_wording.hpp"
#include "plugin/render/notes_json.hpp"

namespace blindspot::render {
namespace {

/// Lichess ratings at which the miss chance is given.
constexpr int kCurveFrom = 800;
constexpr int kCurveTo = 2400;
constexpr int kCurveStep = 200;

Json curve_json(const review::MoveReview& move) {
  if (!move.miss_chance() || (move.weight == 0 && !move.labels.only_move)) return nullptr;
  const human::PositionForecast& forecast = move.peers->forecast;
  // A flat curve would say that the rating does not matter, where we just cannot tell how.
  constexpr double kLeastFall = 0.1;
  if (forecast.miss->at(kCurveFrom) - forecast.miss->at(kCurveTo) < kLeastFall) return nullptr;
  Json curve;
  for (int rating = kCurveFrom; rating <= kCurveTo; rating += kCurveStep)
    curve.push_back(rounded(std::max(0.0, forecast.miss->at(rating) - forecast.equal_mates), 100));
  return curve;
}

Json shown_json(const review::MoveReview& move) {
  Json lines = Json::array();
  for (const review::ShownLine& line : review::shown_lines(move))
    lines.push_back({{"kind", name(line.kind)}, {"moves", steps_json(move.position, line.moves, move.variant)}});
  return lines;
}

Json tried_json(const review::MoveReview& move) {
  using Lead = explain::Explanation::Lead;
  Json json = move_json(move);
  json["refuted"] =
      steps_json(move.position, move.why ? review::refuted_line(*move.why) : std::vector<Move>(), move.variant);
  // For a drill, in which the better move is still to be found.
  json["reason"] = !move.why || move.why->lead == Lead::Better ? ""
                   : move.why->lead == Lead::None              ? explain::verdict_in_words(*move.why)
                                                               : explain::reason_in_words(*move.why);
  return json;
}

Json side_json(const review::GameRow::Side& named, const review::GameReview& review, Color color) {
  const review::SideReview& side = review.sides[color];
  Json phases;
  for (const auto accuracy : review::accuracy_by_phase(review, color)) phases.push_back(rounded(accuracy, 1));
  return {{"name", named.name},
          {"rating", side.rating.own},
          {"scale", name(side.rating.scale)},
          {"assumed", side.rating.assumed},
          {"curve_from", side.rating.from_lichess(kCurveFrom)},
          {"curve_to", side.rating.from_lichess(kCurveTo)},
          {"judged", side.is_own},
          {"marked", side.judged},
          {"accuracy", rounded(side.accuracy, 1)},
          {"phases", std::move(phases)}};
}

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
          {"figures", review::figures_in_words(review)},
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

Json step_json(const Position& position, Move move, Variant variant) {
  return {{"san", to_san(position, move)}, {"uci", to_uci(move, variant)}};
}

Json steps_json(Position position, std::span<const Move> moves, Variant variant) {
  Json steps = Json::array();
  for (const Move move : moves) {
    steps.push_back(step_json(position, move, variant));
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
          {"idea", move.found && move.found->idea ? Json(name(move.found->idea->id)) : Json()},
          {"best_san", to_san(move.position, move.best().move())},
          {"sign", move.glyph ? sign_of(*move.glyph) : ""},
          {"key", move.weight > 0},
          {"shown", shown_json(move)},
          {"p_overlook", rounded(move.real_miss_chance())},
          {"p_mistake_known",
           move.peers && move.is_mistake() ? rounded(move.peers->mistake_chance_with(move.played)) : Json()},
          {"curve", curve_json(move)}};
}

Json position_json(const review::PositionReview& review) {
  const Position& position = review.history.current();
  const Variant variant = review.history.variant();
  Json moves = Json::array();
  for (const human::HumanMove& human : review.peers.forecast.moves)
    moves.push_back({{"uci", to_uci(human.move, variant)},
                     {"san", to_san(position, human.move)},
                     {"p", rounded(human.chance, 1e6)}});
  return {
      {"fen", to_fen(position, variant)},
      {"best", review.is_over() ? Json() : Json(to_uci(review.search.best().move(), variant))},
      {"lines", lines_json(review.search.lines, position.turn(), variant)},
      {"only_move", review.only_move},
      {"p_miss", rounded(review.peers.miss_chance())},
      {"note", review::note_on(review)},
      {"moves", std::move(moves)},
      {"tried", review.tried ? tried_json(*review.tried) : Json()},
      {"best_line", steps_json(position, review.is_over() ? std::vector<Move>() : review.best.line.moves, variant)}};
}

Json review_json(std::size_t index, const Game& game, const review::GameReview& review) {
  Json moves = Json::array();
  for (const review::MoveReview& move : review.moves)
    moves.emplace_back(move_json(move)).update(notes_json(game.main_line.moves[move.ply], move.position, move.variant));
  const review::GameRow row = review::row_of(game, {});
  Json sides;
  for (const Color color : kColors) sides.push_back(side_json(row.sides[color], review, color));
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
            {"black", played_like_json(review.sides[Color::Black])}}},
          {"sides", std::move(sides)},
          {"date", row.date},
          {"event", row.event},
          {"result", row.result},
          {"fen", to_fen(game.start, review.history.variant())},
          {"eval", score_json(review.first_score)},
          {"comment", prose_of(game.main_line.comments_before)}};
}

Json row_json(std::size_t index, const review::GameRow& row) {
  Json sides;
  for (const review::GameRow::Side& side : row.sides.values)
    sides.push_back({{"name", side.name},
                     {"rating", or_null(side.rating)},
                     {"judged", side.judged},
                     {"accuracy", rounded(side.accuracy, 1)}});
  return {{"index", index},
          {"date", row.date},
          {"event", row.event},
          {"result", row.result},
          {"opening", row.opening},
          {"speed", row.speed},
          {"mistakes", or_null(row.mistakes)},
          {"played", row.played},
          {"site", row.site},
          {"phase", row.phase},
          {"sides", std::move(sides)}};
}

}  // namespace blindspot::render
