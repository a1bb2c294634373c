#include "core/analysis/proofs.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/draw_claims.hpp"
#include "core/analysis/endings.hpp"
#include "core/analysis/mate_proof.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/random.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/uci_move.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"

namespace blindspot {
namespace {

/// By the definition, with nothing left out.
bool plainly_mates_within(const Position& position, int moves) {
  const auto tries = legal_moves(position);
  return std::any_of(tries.begin(), tries.end(), [&](Move move) {
    const Position next = position.after(move);
    if (moves == 1 || !has_legal_move(next)) return is_checkmate(next);
    const auto replies = legal_moves(next);
    return std::all_of(replies.begin(), replies.end(),
                       [&](Move reply) { return plainly_mates_within(next.after(reply), moves - 1); });
  });
}

std::string proved_mate(std::string_view fen, std::string_view moves = "") {
  const auto mate = analysis::shortest_mate(game_of(fen, moves));
  return mate ? to_uci(mate->pv, Variant::Standard) : "none";
}

/// What the proofs make of an engine's one line, with no engine to ask again.
analysis::Line corrected(std::string_view fen, std::string_view move, analysis::Score score) {
  return analysis::with_proofs(game_of(fen), {8, 0, {{score, {game_of(fen, move).moves()[0]}}}}, {}, nullptr).best();
}

}  // namespace

TEST_CASE("the proof of mates agrees with the definition, and its line ends in that mate") {
  Random random(25);
  std::vector<int> found(analysis::kLongestProvedMate + 1);
  for (int game = 0; game < 60; ++game) {
    const auto positions = random_game(random, game % 3 == 0 ? Variant::Chess960 : Variant::Standard, 120).positions();
    for (std::size_t ply = 0; ply < positions.size(); ++ply) {
      const Position position = positions[ply].with_halfmove_clock(0);
      INFO(to_fen(position, Variant::Chess960));
      REQUIRE(mating_move(position).has_value() == plainly_mates_within(position, 1));
      if (ply % 12 != 11) continue;
      const auto mate = analysis::shortest_mate(History(position));
      const int moves = mate ? *mate->score.mate() : 0;
      ++found[moves];
      REQUIRE_FALSE((moves != 1 && plainly_mates_within(position, mate ? moves - 1 : analysis::kLongestProvedMate)));
      if (!mate) continue;
      REQUIRE(plainly_mates_within(position, moves));
      REQUIRE(std::ssize(mate->pv) == 2 * moves - 1);
      Position end = position;
      for (const Move move : mate->pv) end.play(move);
      REQUIRE(is_checkmate(end));
    }
  }
  for (const int count : found) CHECK(count >= 3);
}

TEST_CASE("a mate may come by castling, en passant, an underpromotion or zugzwang") {
  CHECK(mating_move(game_of("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1").current()).has_value());
  CHECK(proved_mate("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1").size() == 4);
  CHECK(proved_mate("8/3p1K2/7p/R3P2k/6pp/8/8/8 b - - 0 1", "d7d5") == "e5d6");
  CHECK(proved_mate("6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1") == "f7f8n");
  CHECK(proved_mate("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1").starts_with("a1a6"));
}

TEST_CASE("there is no mate where the defender can claim a draw first") {
  CHECK(proved_mate("7k/8/5K2/8/8/8/8/R7 w - - 97 90").starts_with("f6"));
  CHECK(proved_mate("7k/8/5K2/8/8/8/8/R7 w - - 98 90") == "none");
  CHECK(proved_mate("7k/8/6K1/8/8/8/8/R7 w - - 99 90") == "a1a8");
}

TEST_CASE("after fifty moves that nobody claimed, the count begins afresh") {
  constexpr std::string_view kStart = "8/8/3k4/8/6r1/3K4/8/R7 w - - 98 110";
  CHECK_FALSE(analysis::allows_claim(game_of(kStart, "a1a6")));
  CHECK(analysis::allows_claim(game_of(kStart, "a1a6 d6e5")));
  const History later = game_of(kStart, "a1a6 d6e5 a6a4");
  CHECK_FALSE(analysis::allows_claim(later));
  CHECK(to_fen(analysis::played_on(later).current()) == "8/8/8/4k3/R5r1/3K4/8/8 b - - 1 111");
  CHECK(analysis::played_on(game_of("8/8/3k4/8/6r1/3K4/8/R7 w - - 130 110", "a1a6")).current().halfmove_clock() == 31);
}

TEST_CASE("book endings") {
  using analysis::BookDraw;
  const auto [fen, draw, white_wins] = GENERATE(table<std::string, std::optional<BookDraw>, bool>({
      {"8/8/4k3/8/4K3/4P3/8/8 w - - 0 1", BookDraw::Plain, false},
      {"8/8/4k3/8/4K3/4P3/8/8 b - - 0 1", std::nullopt, true},
      {"7k/8/7P/7P/8/3B3P/8/4K3 b - - 0 1", BookDraw::WrongBishop, false},
      {"7k/8/8/7P/8/4B3/8/4K3 b - - 0 1", std::nullopt, true},
      {"8/8/8/3k4/8/8/7P/4KB2 b - - 0 1", BookDraw::Plain, false},  // the king gets to the corner
      {"8/8/8/8/7P/8/k7/4KB2 b - - 0 1", std::nullopt, true},
      {"k7/8/8/P7/P7/8/8/4K3 w - - 0 1", BookDraw::RookPawn, false},
      {"8/8/4k3/8/8/8/8/1N2K1N1 w - - 0 1", BookDraw::TwoKnights, false},
      {"8/8/4k3/4p3/8/8/8/1N2K1N1 w - - 0 1", std::nullopt, false},
      {"8/8/8/8/8/4k3/4R3/K7 b - - 0 1", std::nullopt, false},  // the rook hangs
      {"8/8/8/8/8/4k3/R7/K7 b - - 0 1", std::nullopt, true},
  }));
  INFO(fen);
  CHECK(analysis::book_draw(game_of(fen).current()) == draw);
  CHECK(analysis::is_book_win(game_of(fen).current(), Color::White) == white_wins);
}

TEST_CASE("the proofs overrule an engine's line") {
  using analysis::Score;
  CHECK(corrected("1qr3k1/bb2Qppp/p7/2N1R3/8/1P1p3P/P1P3p1/4R1K1 b - - 1 31", "d3d2", Score::centipawns(600)).score ==
        Score::mate_in(-3));
  CHECK(corrected("4k3/8/8/8/8/8/R5PP/1R4K1 w - - 0 50", "g2g3", Score::centipawns(700)).score == Score::mate_in(2));
  CHECK(corrected("6k1/2P2ppp/8/8/8/r7/6PP/7K w - - 0 35", "c7c8r", Score::mate_in(1)).move().promotion() ==
        Role::Queen);
  CHECK(corrected("7k/8/7p/6PP/8/3B3P/8/4K3 w - - 0 55", "g5h6", Score::centipawns(218)).score.is_tablebase_draw());
  // The king is two steps from the corner.
  CHECK(corrected("8/4k3/8/7P/7P/8/8/4KB2 w - - 0 1", "e1e2", Score::centipawns(300)).score.is_tablebase_draw());
  CHECK(corrected("8/k1P5/8/1K6/8/8/8/8 b - - 0 70", "a7a8", Score::centipawns(-50)).score < Score::centipawns(-400));
}

}  // namespace blindspot
