#include "core/chess/game.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::inline chess {

Variation variation_of(std::span<const Move> moves) {
  Variation line;
  for (const Move move : moves) line.moves.push_back({move});
  return line;
}

std::string_view Game::tag(std::string_view name) const {
  for (auto at = tags.rbegin(); at != tags.rend(); ++at) {
    if (equal_ignoring_case(at->name, name)) return trim(at->value);
  }
  return {};
}

void Game::set_tag(std::string_view name, std::string value) {
  const auto is_it = [&](const Tag& one) { return equal_ignoring_case(one.name, name); };
  const auto known = std::find_if(tags.begin(), tags.end(), is_it);
  (known == tags.end() ? tags.emplace_back(Tag{std::string(name)}) : *known).value = std::move(value);
}

History Game::history() const {
  History played(start, variant);
  for (const GameMove& node : main_line.moves) played.play(node.move);
  return played;
}

std::optional<Color> Game::winner() const {
  if (result == "1-0") return Color::White;
  if (result == "0-1") return Color::Black;
  return std::nullopt;
}

std::optional<std::string> result_on_board(const Position& position) {
  if (has_legal_move(position)) return std::nullopt;
  if (!position.in_check()) return "1/2-1/2";
  return position.turn() == Color::White ? "0-1" : "1-0";
}

}  // namespace blindspot::inline chess
