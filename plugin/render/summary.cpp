#include "plugin/render/summary.hpp"

#include <fmt/core.h>

#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"
#include "core/review/move_review.hpp"
#include "core/review/note.hpp"
#include "core/review/story_wording.hpp"
#include "plugin/render/wrapping.hpp"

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
  if (side.played_like) line += "; played like " + side.rating.estimate_in_words(*side.played_like);
  return line + '\n';
}

}  // namespace

std::string game_summary(std::size_t index, const Game& game, const review::GameReview& review) {
  const auto player = [&](Color side) {
    return player_name(game, side).empty() ? std::string(name(side)) : printable(player_name(game, side));
  };
  std::string text =
      fmt::format("Game {}: {} - {}, {}\n", index, player(Color::White), player(Color::Black), game.result);
  if (!review.moves.empty()) text += wrapped(" ", review::story_in_words(review));
  for (const Color color : kColors) {
    if (review.sides[color].is_reviewed()) text += side_line(color, review.sides[color]);
  }
  for (const std::size_t ply : review.key_moments) {
    const review::MoveReview& move = review.moves[ply];
    text += wrapped(fmt::format("  {:14}", review::move_title(move)), review::note_on(move));
  }
  return text + '\n';
}

}  // namespace blindspot::render
