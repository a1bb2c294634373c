#include "plugin/render/position_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/review/note.hpp"
#include "core/review/shown_lines.hpp"
#include "plugin/render/wrapping.hpp"

namespace blindspot::render {
namespace {

/// From the side of the player to move.
std::string diagram(const Position& position) {
  const bool is_flipped = position.turn() == Color::Black;
  std::string text;
  for (int row = 0; row < 8; ++row) {
    const auto rank = static_cast<Rank>(is_flipped ? row : 7 - row);
    text += fmt::format("  {} ", digit(rank));
    for (int column = 0; column < 8; ++column) {
      const auto piece = position.board().at({static_cast<File>(is_flipped ? 7 - column : column), rank});
      text += ' ';
      text += !piece ? '.' : piece->color == Color::White ? upper_letter(piece->role) : lower_letter(piece->role);
    }
    text += '\n';
  }
  return text + (is_flipped ? "     h g f e d c b a\n" : "     a b c d e f g h\n");
}

std::string signed_text(analysis::WhiteScore score) {
  const analysis::Score white = score.seen_by(Color::White);
  if (white.is_tablebase()) return white.is_tablebase_draw() ? "draw" : white > analysis::Score() ? "1-0" : "0-1";
  return (white.mate() || white <= analysis::Score() ? "" : "+") + score.text();
}

std::string best_lines(const review::PositionReview& review) {
  constexpr std::size_t kMostPlies = 8;
  const Position& position = review.history.current();
  std::string text = fmt::format("Best lines (depth {}, scores for White)\n", review.search.depth);
  for (const auto& [score, pv] : review.search.lines) {
    text += wrapped(fmt::format("  {:>6} ", signed_text({score, position.turn()})),
                    to_numbered_san(position, std::span(pv).first(std::min(pv.size(), kMostPlies))));
  }
  return text;
}

std::string people(const review::PositionReview& review) {
  constexpr std::size_t kMostShown = 6;
  constexpr double kRare = 0.02;
  const auto& [rating, forecast] = review.peers;
  std::string text = fmt::format("What players rated {} ({}) play{}\n", rating.in_words(), name(rating.scale),
                                 rating.is_little_known() ? ", likeliest first" : "");
  std::size_t shown = 0;
  for (const human::HumanMove& human : forecast.moves) {
    const bool is_best = human.move == review.search.best().move();
    if (!is_best && (shown >= kMostShown || human.chance < kRare)) continue;
    ++shown;
    const std::string share = rating.is_little_known() ? "" : fmt::format("{:.0f}%", 100 * human.chance);
    const char* label = is_best ? "best" : !human.loses ? "not judged" : *human.loses ? "a mistake" : "";
    text += fmt::format("  {:>6}  {}\n", share,
                        trim(fmt::format("{:8}{}", to_san(review.history.current(), human.move), label)));
  }
  return text;
}

std::string verdict(const review::MoveReview& move) {
  std::string text = fmt::format("You tried {}{}\n", review::move_title(move),
                                 move.ends_game() ? "" : " (" + signed_text(move.after) + ')');
  if (!move.why) {
    if (move.played == move.best().move()) return text + "  That is the best move.\n";
    if (move.book) return text + "  That is a book move.\n";
    if (move.ends_game() && !move.position.after(move.played).in_check())
      return text + "  That gives stalemate, and nothing was better.\n";
    const bool is_lost = move.best().score.clamped() <= -analysis::kDecisiveLead;
    return text + (is_lost ? "  That changes little: the game is lost either way.\n" : "  That is a good move too.\n");
  }
  text += wrapped(" ", review::note_on(move));
  if (!move.ends_game())
    text += wrapped("  It goes on:", to_numbered_san(move.position, review::refuted_line(*move.why)));
  return text;
}

}  // namespace

std::string position_text(const review::PositionReview& review) {
  const Position& position = review.history.current();
  const std::string to_move = review.is_over() ? "" : fmt::format("{} to move. ", name(position.turn()));
  std::vector<std::string> parts{diagram(position), wrapped(" ", to_move + review::note_on(review))};
  if (!review.is_over()) parts.insert(parts.end(), {best_lines(review), people(review)});
  if (review.tried) parts.push_back(verdict(*review.tried));
  return join(parts, "\n");
}

}  // namespace blindspot::render
