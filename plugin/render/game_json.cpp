#include "plugin/render/game_json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/judgement.hpp"
#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"
#include "core/review/note.hpp"

namespace blindspot::render {
namespace {

using Json = nlohmann::json;

/// The script knows no rules. It tells castling by the king's taking its own rook.
std::string squares_of(Move move) { return to_uci(move, Variant::Chess960); }
long percent(double chance) { return std::lround(100 * chance); }

/// Without commands such as [%clk].
std::string prose(std::span<const std::string> comments) {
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

std::string marks_of(std::span<const Glyph> glyphs) {
  constexpr std::array<std::string_view, 20> kSigns{"",  "!", "?", "!!", "??",  "!?",  "?!",  "□",   "",   "",
                                                    "=", "",  "",  "∞",  "+/=", "=/+", "+/-", "-/+", "+-", "-+"};
  std::string marks;
  for (const Glyph glyph : glyphs) {
    const auto number = static_cast<std::size_t>(glyph);
    marks += judges_move(glyph) ? "" : " ";
    marks +=
        number < kSigns.size() && !kSigns[number].empty() ? std::string(kSigns[number]) : '$' + std::to_string(number);
  }
  return marks;
}

Json step_json(const Position& position, Move move) {
  return {{"san", to_san(position, move)}, {"uci", squares_of(move)}};
}

/// A variation within a variation becomes a line of its own, which repeats the moves that lead to it.
void add_own_lines(const Variation& variation, Position position, Json steps, Json& lines) {
  constexpr std::size_t kMostLines = 40;
  if (lines.size() >= kMostLines) return;
  const std::size_t at = lines.size();
  lines.push_back({{"title", "Your line"}, {"comment", prose(variation.comments_before)}});
  for (const GameMove& node : variation.moves) {
    for (const Variation& inner : node.alternatives) add_own_lines(inner, position, steps, lines);
    steps.push_back(step_json(position, node.move));
    steps.back()["mark"] = marks_of(node.glyphs);
    steps.back()["comment"] = prose(node.comments);
    position.play(node.move);
  }
  lines[at]["steps"] = std::move(steps);
  lines[at]["closing"] = prose(variation.comments_after);
}

Json engine_line(std::string_view title, Position position, std::span<const Move> moves) {
  Json steps = Json::array();
  for (const Move move : moves) {
    steps.push_back(step_json(position, move));
    position.play(move);
  }
  return {{"title", title}, {"steps", std::move(steps)}};
}

Json lines_json(const review::Review& review, std::size_t ply, const review::Note& note, const GameMove& node) {
  const analysis::GameAnalysis& analysis = review.analysis;
  const Position& position = analysis.positions[ply];
  const Move best = analysis.searches[ply].deepest().best().move();
  Json lines = Json::array();
  for (const auto& line : note.lines)
    lines.push_back(engine_line(line[0] == best ? "Best line" : "The trap", position, line));
  if (analysis.labels[ply].judgement >= analysis::Judgement::Mistake && !analysis.is_over(ply + 1)) {
    std::vector<Move> moves = analysis.searches[ply + 1].deepest().best().pv;
    moves.resize(std::min<std::size_t>(moves.size(), 5));
    moves.insert(moves.begin(), node.move);
    lines.push_back(engine_line("What it allows", position, moves));
  }
  for (const Variation& variation : node.alternatives) add_own_lines(variation, position, Json::array(), lines);
  return lines;
}

void add_forecast(const review::Review& review, std::size_t ply, bool is_key, Json& move) {
  const human::PositionForecast& forecast = *review.forecasts[ply];
  const Position& position = review.analysis.positions[ply];
  const Move best = review.analysis.searches[ply].deepest().best().move();
  move["danger"] = percent(forecast.mistake_chance);
  move["best"] = step_json(position, best);
  const auto tempting = std::find_if(forecast.moves.begin(), forecast.moves.end(),
                                     [&](const human::HumanMove& human) { return human.move != best; });
  if (tempting != forecast.moves.end() && tempting->chance >= 0.1) {
    move["tempting"] = step_json(position, tempting->move);
    move["tempting"]["chance"] = percent(tempting->chance);
  }
  if (!forecast.miss || (!is_key && !review.analysis.labels[ply].only_move)) return;
  for (int rating = 800; rating <= 2400; rating += 200)
    move["curve"].push_back(percent(std::max(0.0, forecast.miss->at(rating) - forecast.equal_mates)));
  move["miss"] = percent(std::max(0.0, *review.miss_chance(ply) - forecast.equal_mates));
}

Json move_json(const review::Review& review, std::size_t ply, const GameMove& node) {
  const analysis::GameAnalysis& analysis = review.analysis;
  const review::Note note = review::note_on_move(review, ply);
  std::vector<Glyph> glyphs = node.glyphs;
  if (note.glyph && std::none_of(glyphs.begin(), glyphs.end(), judges_move)) glyphs.insert(glyphs.begin(), *note.glyph);
  Json move = step_json(analysis.positions[ply], node.move);
  move["win"] = std::lround(analysis.scores[ply + 1].seen_by(Color::White).win_percent(2000));
  const auto put = [&](const char* key, Json value) {
    if (value.is_string() ? !value.get<std::string>().empty() : !value.empty()) move[key] = std::move(value);
  };
  put("score", analysis.is_over(ply + 1) ? "" : analysis.scores[ply + 1].text());
  put("mark", marks_of(glyphs));
  put("note", note.text);
  put("comment", prose(node.comments));
  put("lines", lines_json(review, ply, note, node));
  if (note.weight > 0) move["key"] = true;
  if (review.forecasts[ply]) add_forecast(review, ply, note.weight > 0, move);
  return move;
}

}  // namespace

std::string report_game_json(std::size_t index, const Game& game, const review::Review& review) {
  Json sides = Json::array();
  for (const Color side : kColors) {
    const human::Rating& rating = review.ratings[side];
    const auto accuracy = review.analysis.accuracy(side);
    sides.push_back({{"name", player_name(game, side).empty() ? name(side) : player_name(game, side)},
                     {"rating", rating.own},
                     {"assumed", rating.assumed},
                     {"curveFrom", rating.from_lichess(800)},
                     {"curveTo", rating.from_lichess(2400)},
                     {"judged", review.judged[side]},
                     {"accuracy", accuracy ? Json(std::lround(*accuracy)) : Json()}});
  }
  Json moves = Json::array();
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply)
    moves.push_back(move_json(review, ply, game.main_line.moves[ply]));
  return Json{{"index", index},
              {"sides", std::move(sides)},
              {"date", date_of(game).value_or("")},
              {"event", game.tag("Event")},
              {"result", game.result},
              {"fen", to_fen(game.start)},
              {"win", std::lround(review.analysis.scores[0].seen_by(Color::White).win_percent(2000))},
              {"comment", prose(game.main_line.comments_before)},
              {"moves", std::move(moves)}}
      .dump();
}

}  // namespace blindspot::render
