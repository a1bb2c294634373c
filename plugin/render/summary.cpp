#include "plugin/render/summary.hpp"

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/review/move_review.hpp"
#include "core/review/note.hpp"

namespace blindspot::render {
namespace {

std::string counted(int count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string side_line(Color color, const review::SideReview& side) {
  std::string line =
      fmt::format("  {}: accuracy {:.0f}%; {}, {}, {}", name(color), side.accuracy.value_or(0),
                  counted(side.inaccuracies, "inaccuracy", "inaccuracies"),
                  counted(side.mistakes, "mistake", "mistakes"), counted(side.blunders, "blunder", "blunders"));
  if (side.only_moves > 0)
    line += fmt::format("; found {} of {} (peers: {:.1f})", side.only_moves_found,
                        counted(side.only_moves, "only move", "only moves"), side.found_by_peers);
  return line + '\n';
}

/// `text` in lines that fit a terminal. The first begins with `start`, and the others with as many spaces.
std::string wrapped(std::string start, std::string_view text) {
  constexpr std::size_t kWidth = 100;
  const std::string indent(start.size(), ' ');
  std::string lines;
  std::string line = std::move(start);
  for (const auto word : words(text)) {
    if (line.size() + 1 + word.size() > kWidth) lines += std::exchange(line, indent) + '\n';
    line.append(" ").append(word);
  }
  return lines + line + '\n';
}

std::string moment_lines(const review::MoveReview& move) {
  const std::string title = fmt::format("{} {}{}", move_number_text(move.position), to_san(move.position, move.played),
                                        move.glyph ? sign_of(*move.glyph) : "");
  return wrapped(fmt::format("  {:16}", title), review::note_on(move));
}

}  // namespace

std::string game_summary(std::size_t index, const Game& game, const review::GameReview& review) {
  const auto player = [&](Color side) {
    return player_name(game, side).empty() ? std::string(name(side)) : printable(player_name(game, side));
  };
  std::string text =
      fmt::format("Game {}: {} - {}, {}\n", index, player(Color::White), player(Color::Black), game.result);
  for (const Color color : kColors) {
    if (review.sides[color].is_reviewed()) text += side_line(color, review.sides[color]);
  }
  for (const std::size_t ply : review.key_moments) text += moment_lines(review.moves[ply]);
  return text + '\n';
}

}  // namespace blindspot::render
