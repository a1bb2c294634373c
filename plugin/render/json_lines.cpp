#include "plugin/render/json_lines.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/human/forecaster.hpp"
#include "core/review/note.hpp"

namespace blindspot::render {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json rounded(std::optional<double> number, double steps = 1e4) {
  return number ? Json(std::round(*number * steps) / steps) : Json();
}

Json tags_json(const Game& game) {
  Json tags = Json::object();
  for (const auto& [name, value] : game.tags) tags[name] = value;
  return tags;
}

Json score_json(analysis::WhiteScore score) {
  const analysis::Score white = score.seen_by(Color::White);
  return white.mate() ? Json{{"mate", *white.mate()}} : Json{{"cp", white.clamped()}};
}

Json lines_json(const analysis::Iteration& iteration, Color mover, Variant variant) {
  Json lines = Json::array();
  for (const analysis::Line& line : iteration.lines) {
    Json pv = Json::array();
    for (const Move move : line.pv) pv.push_back(to_uci(move, variant));
    lines.push_back({{"eval", score_json({line.score, mover})}, {"pv", std::move(pv)}});
  }
  return lines;
}

Json likeliest_json(const std::optional<human::PositionForecast>& forecast, const Position& position, Variant variant) {
  constexpr std::size_t kShown = 3;
  Json moves = Json::array();
  for (std::size_t rank = 0; forecast && rank < std::min(kShown, forecast->moves.size()); ++rank) {
    const human::HumanMove& human = forecast->moves[rank];
    moves.push_back({{"uci", to_uci(human.move, variant)},
                     {"san", to_san(position, human.move)},
                     {"p", rounded(human.chance)},
                     {"loses", or_null(human.loses)}});
  }
  return moves;
}

Json move_json(const review::Review& review, std::size_t ply) {
  const analysis::GameAnalysis& analysis = review.analysis;
  const Variant variant = analysis.history.variant();
  const analysis::Search& search = analysis.searches[ply];
  const Move best = search.deepest().best().move();
  const analysis::MoveLabels& labels = analysis.labels[ply];
  const auto& forecast = review.forecasts[ply];
  return {{"ply", ply + 1},
          {"san", to_san(analysis.positions[ply], analysis.played(ply))},
          {"uci", to_uci(analysis.played(ply), variant)},
          {"eval", analysis.is_over(ply + 1) ? Json() : score_json(analysis.scores[ply + 1])},
          {"best", to_uci(best, variant)},
          {"judgement", labels.judgement ? Json(name(*labels.judgement)) : Json()},
          {"only_move", labels.only_move},
          {"missed", labels.missed},
          {"p_miss", rounded(review.miss_chance(ply))},
          {"depth", search.deepest().depth},
          {"nodes", search.nodes_spent},
          {"lines", lines_json(search.deepest(), analysis.mover(ply), variant)},
          {"engine_depth", or_null(analysis::depth_held_from(search.iterations, best))},
          {"found_from", or_null(review.found_by_most_from(ply))},
          {"p_mistake", forecast ? rounded(forecast->mistake_chance) : Json()},
          {"likeliest", likeliest_json(forecast, analysis.positions[ply], variant)},
          {"note", review::note_on_move(review, ply).text}};
}

}  // namespace

std::string converted_json(std::size_t index, const Game& game) {
  const History history = game.history();
  return Json{{"index", index},
              {"tags", tags_json(game)},
              {"plies", history.plies()},
              {"final_fen", to_fen(history.current())}}
             .dump() +
         '\n';
}

std::string annotated_json(std::size_t index, const Game& game, const review::Review& review) {
  Json moves = Json::array();
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply) moves.push_back(move_json(review, ply));
  const Json accuracy{{"white", rounded(review.accuracy(Color::White), 10)},
                      {"black", rounded(review.accuracy(Color::Black), 10)}};
  return Json{{"index", index}, {"tags", tags_json(game)}, {"accuracy", accuracy}, {"moves", std::move(moves)}}.dump() +
         '\n';
}

std::string outcome_json(std::size_t index, std::span<const human::OutcomeChances> after_each_ply) {
  Json line{{"index", index}, {"white", Json::array()}, {"draw", Json::array()}, {"black", Json::array()}};
  for (const human::OutcomeChances& chances : after_each_ply) {
    line["white"].push_back(rounded(chances.white, 1e6));
    line["draw"].push_back(rounded(chances.draw, 1e6));
    line["black"].push_back(rounded(chances.black, 1e6));
  }
  return line.dump() + '\n';
}

}  // namespace blindspot::render
