#include <string>
#include <utility>

#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {

TEST_CASE("position: the worked example has every move's chance, and a tried move is judged as in a game") {
  const Sandbox box;
  const Json json = Json::parse(output_of(box,
                                          "blindspot position startpos --moves '1.d4 d7d5 2. e3 Bf5 f3 e6 c3 Nc6 b3 "
                                          "5...Qf6 Bd3?' --try Bxd3 --format json"));
  CHECK(json["fen"] == "r3kbnr/ppp2ppp/2n1pq2/3p1b2/3P4/1PPBPP2/P5PP/RNBQK1NR b KQkq - 2 6");
  CHECK(json["best"] == "f6g6");
  CHECK(json["only_move"] == true);
  CHECK(json["lines"].size() == 2);
  REQUIRE(json["moves"].size() == 43);
  double total = 0;
  double last = 1;
  for (const Json& move : json["moves"]) {
    CHECK(move["p"] <= std::exchange(last, move["p"]));
    total += last;
    if (move["san"] == "Qg6") CHECK(1 - last == Approx(json["p_miss"].get<double>()).margin(1e-3));
  }
  CHECK(total == Approx(1).margin(1e-3));

  box.write("game.pgn", std::string(kWorkedExamplePgn));
  const Json in_game = Json::parse(output_of(box, "blindspot annotate game.pgn --format jsonl"))["moves"][11];
  Json beyond_game = json["tried"];
  for (const auto& entry : in_game.items()) CHECK(beyond_game.erase(entry.key()) == 1);
  CHECK(beyond_game.size() == 2);
  CHECK(beyond_game["refuted"][1]["uci"] == json["tried"]["why"]["refutation"][0]);
  CHECK(beyond_game["reason"].get<std::string>().empty());  // all that is wrong is that it misses Qg6
  for (const char* key : {"ply", "san", "uci", "best", "missed", "book"}) CHECK(json["tried"][key] == in_game[key]);
  CHECK(json["tried"]["why"]["better"][0] == "f6g6");
}

TEST_CASE("position: the text has the board, the best move, people's moves and the verdict") {
  const std::string text =
      output_of(Sandbox(), "blindspot position 7k/8/5K2/8/8/8/8/6Q1 w - - --try g1g6 --rating 900");
  CHECK_HAS(text, "  8  . . . . . . . k\n");
  CHECK_HAS(text, "White to move. Best: Qg7#.");
  CHECK_HAS(text, "What players rated 900 (Lichess) play\n");
  CHECK_HAS(text, "You tried 1. Qg6??\n  Blunder. Qg6 gives stalemate.");
}

TEST_CASE("position: a move in a lost game is not called good") {
  CHECK_HAS(output_of(Sandbox(), "blindspot position 7k/8/8/8/8/8/R7/KR6 b - - --try Kh7"), "lost either way");
}

TEST_CASE("position: a game that is over has no best move") {
  const Json json =
      Json::parse(output_of(Sandbox(), "blindspot position startpos --moves 'f3 e5 g4 Qh4#' --format json"));
  CHECK(json["best"].is_null());
  CHECK(json["moves"].empty());
  CHECK(json["tried"].is_null());
  CHECK(json["note"] == "Checkmate.");
}

TEST_CASE("position: a bad FEN or move gets its cause") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"'8/8/8/8/8/8/8/K7 w - -'", "king"},
      {"'4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -'", "more than 8 pawns"},
      {"startpos --moves 'e4 e4'", "move 2 of those given"},
      {"startpos --try Nf6", "the move to try"},
      {"startpos --try=--", "a pass is not a move"},
  }));
  const Ran ran = Sandbox().run("blindspot position " + arguments);
  CHECK(ran.status == 2);
  CHECK_HAS(ran.err, cause);
}

}  // namespace blindspot
