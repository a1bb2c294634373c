#include "plugin/render/json_lines.hpp"

#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "plugin/render/json.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {

std::string converted_json(std::size_t index, const Game& game) {
  const History history = game.history();
  const Json line{{"index", index},
                  {"tags", tags_json(game)},
                  {"plies", history.plies()},
                  {"final_fen", to_fen(history.current())}};
  return to_text(line) + '\n';
}

std::string position_line(const review::PositionReview& review) { return to_text(position_json(review)) + '\n'; }

std::string annotated_json(std::size_t index, const Game& game, const review::GameReview& review) {
  return to_text(review_json(index, game, review)) + '\n';
}

std::string outcome_json(std::size_t index, std::span<const human::OutcomeChances> after_each_ply) {
  Json line{{"index", index}, {"white", Json::array()}, {"draw", Json::array()}, {"black", Json::array()}};
  for (const human::OutcomeChances& chances : after_each_ply) {
    line["white"].push_back(rounded(chances.white, 1e6));
    line["draw"].push_back(rounded(chances.draw, 1e6));
    line["black"].push_back(rounded(chances.black, 1e6));
  }
  return to_text(line) + '\n';
}

}  // namespace blindspot::render
