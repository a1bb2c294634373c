#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/endings.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/random.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "engine_bridge/uci/engine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/test_files.hpp"

namespace blindspot {
namespace {

/// Kings, and `men` for one side. Every other time the bare king stands near a corner, with the pawns on that file.
std::optional<Position> random_ending(Random& random, Color side, const std::vector<Role>& men) {
  const bool is_cornered = random.chance(0.5);
  const int flip = random.chance(0.5) ? 7 : 0;
  const auto pick = [&](std::size_t count) { return static_cast<int>(random.below(count)); };
  Setup setup{.turn = kColors[random.below(2)]};
  const auto put = [&](Piece piece, int file, int rank) {
    const Square square = Square((8 * rank + file) ^ flip).seen_by(side);
    if (!setup.board.at(square)) setup.board.put(square, piece);
  };
  put({!side, Role::King}, pick(is_cornered ? 4 : 8), 7 - pick(is_cornered ? 4 : 8));
  put({side, Role::King}, pick(8), pick(8));
  for (const Role role : men) put({side, role}, role == Role::Pawn && is_cornered ? 0 : pick(8), pick(8));
  const auto position = Position::from(setup);
  return position && has_legal_move(*position) ? std::optional(*position) : std::nullopt;
}

}  // namespace

TEST_CASE("the book endings agree with Syzygy's tablebases, whose results are tablebase scores") {
  const auto tables = real_data("syzygy");
  if (!tables) return;
  engine::Engine stockfish({});
  stockfish.set_option("SyzygyPath", tables->string());
  Random random(25);
  using enum Role;
  int wins = 0;
  int draws = 0;
  for (const std::vector<Role>& men :
       {std::vector{Pawn}, {Pawn, Bishop}, {Pawn, Pawn}, {Knight, Knight}, {Rook, Pawn}}) {
    for (int trial = 0; trial < 200; ++trial) {
      const Color side = kColors[trial % 2];
      const auto position = random_ending(random, side, men);
      if (!position || position->insufficient_material() || mating_move(*position)) continue;
      INFO(to_fen(*position));
      const analysis::Score score = stockfish.search({History(*position), {1, 1}}).deepest().best().score;
      const bool is_won = analysis::WhiteScore(score, position->turn()).seen_by(side).is_sure_win();
      REQUIRE((is_won || score.is_tablebase_draw()));
      const bool book_win = analysis::is_book_win(*position, side);
      const bool book_draw = analysis::cannot_win(*position, side);
      REQUIRE_FALSE((is_won ? book_draw : book_win));
      if (position->board().pieces(Pawn).count() == 1 && !position->board().pieces(Rook))
        REQUIRE((book_win || book_draw));
      wins += book_win ? 1 : 0;
      draws += book_draw ? 1 : 0;
    }
  }
  CHECK(wins > 150);
  CHECK(draws > 150);
}

}  // namespace blindspot
