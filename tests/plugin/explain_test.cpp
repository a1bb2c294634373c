#include <fmt/core.h>

#include <regex>
#include <string>

#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

std::string game_at(const std::string& fen, const std::string& moves) {
  return fmt::format("[FEN \"{}\"]\n\n{} *\n\n", fen, moves);
}

/// On one line.
std::string explained(const Sandbox& box, const std::string& pgn, const std::string& flags = "") {
  box.write("in.pgn", pgn);
  return join(words(output_of(box, "blindspot annotate in.pgn " + flags)), " ");
}

Json game_of_pgn(const std::string& pgn, const std::string& flags = "") {
  return Json::parse(explained(Sandbox(), pgn, "--format jsonl " + flags));
}

Json review_of(const std::string& fen, const std::string& move, const std::string& flags = "") {
  return game_of_pgn(game_at(fen, move), flags)["moves"][0];
}

constexpr const char* kScholar = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

}  // namespace

TEST_CASE("why: a king that could not castle loses no right to") {
  const Json move = review_of("r2q2k1/pbp2Np1/1pnp1n1p/2b5/4P3/2P5/PP3PPP/RNBQR1K1 b - - 0 12", "Kxf7");
  CHECK_FALSE(has(move["why"]["text"].get<std::string>(), "castle"));
}

TEST_CASE("why: the simplest true reason is given") {
  const auto [fen, move, kind, said] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"2r3k1/5ppp/8/3q4/4P3/8/5PPP/3R2K1 w - - 0 1", "Rxd5", "allows-mate",
       "Rxd5 takes with the wrong piece, and allows a back-rank mate in 2, starting with Rc1+. Best was exd5, which "
       "wins the queen."},
      {"4r1k1/pp4pp/3b1n1n/3p1q2/3N1P2/7P/PPP3P1/R1BQR1K1 b - - 2 20", "Ne4", "loses-material",
       "Ne4 leaves the queen under attack: Nxf5 wins the queen for a knight."},
      {"r1bq1rk1/pppp1p2/1bn3np/4P1N1/3PP2B/2N5/PPP3PP/R2QKB1R w KQ - 1 10", "Ne6", "loses-material",
       "Ne6 opens the diagonal from d8 to h4: Qxh4+ wins a bishop."},
      {"5rk1/5pp1/5nbp/p2Q2b1/2P3Pq/1P5P/PB5K/4RR2 w - - 1 30", "Rxf6", "loses-material",
       "Rxf6 takes a defender away from the rook on e1: Qxe1 wins "},
      {"7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6", "allows-draw",
       "Qg6 gives stalemate. Best was Qg7#. A win becomes a draw."},
      {"7k/8/6K1/8/8/8/8/R7 w - - 0 1", "Ra2", "misses-mate", "Ra2 misses mate with Ra8#. White is still winning."},
      {"6k1/5ppp/3n4/8/8/8/3R1PPP/6K1 w - - 0 1", "h3", "misses-material", "h3 misses Rxd6, which wins a knight."},
      {"6k1/5ppp/3n4/8/8/2R3P1/5P1P/5K2 w - - 0 1", "Rc4", "loses-material",
       "Rc4 puts the rook where it can be taken: Nxc4 wins a rook."},
      {"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/2B1K3 b - - 0 1", "h6", "loses-material",
       "h6 ignores the threat of Nc7+, which forks the king and the rook on a8, and wins a rook."},
      {"6k1/6p1/8/7Q/8/7P/rq3PPK/8 w - - 0 1", "h4", "misses-draw", "h4 misses a perpetual check, starting with Qe8+."},
      {"rn1qkbnr/ppp2ppp/3p4/4p3/2B1P1b1/5N2/PPPP1PPP/RNBQK2R w KQkq - 2 4", "Kf1", "positional",
       "Kf1 costs White the right to castle"},
  }));
  INFO(fen << ' ' << move);
  const Json why = review_of(fen, move)["why"];
  REQUIRE(why.is_object());
  CHECK(why["kind"] == kind);
  CHECK_HAS(why["text"], said);
}

TEST_CASE("why: a level ending is not called a perpetual check") {
  const Json why = review_of("3k4/5ppp/8/8/8/8/1r3PPP/R3K3 w Q - 0 1", "h3", "--depth 14")["why"];
  CHECK(why["kind"] == "misses-material");
  CHECK_HAS(why["text"], "h3 misses O-O-O+ and then Kxb2, which wins a rook");
}

TEST_CASE("why: a threat, a motif and both lines are data too") {
  const Json why = review_of("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/2B1K3 b - - 0 1", "h6")["why"];
  CHECK(why["motif"] == "fork");
  CHECK(why["threat"] == Json{"d5c7"});
  CHECK(why["refutation"][0] == "d5c7");
  CHECK(why["refutation"][2] == "c7a8");
}

TEST_CASE("why: a slower mate is no trap, and a found recapture gets no praise") {
  CHECK(std::string(review_of("8/8/8/7K/8/6q1/6k1/8 b - - 7 62", "Kf3")["note"]).empty());
  const Json recapture =
      game_of_pgn(game_at("r2q4/p4ppk/7p/8/8/8/PP3PPP/3Q1RK1 w - - 0 1", "1. Qxd8 Rxd8"))["moves"][1];
  CHECK(recapture["only_move"] == true);
  CHECK(std::string(recapture["note"]).empty());
}

TEST_CASE("advice holds at a greater depth") {
  const std::string engine = GENERATE("", "--engine /usr/games/stockfish");
  INFO(engine);
  CHECK(review_of("r4rk1/p1q2pp1/1p3b1p/2nN4/6bP/5N2/PPQRPPB1/2K4R b - - 0 17", "Qc6", engine)["best"] == "c7d8");
  CHECK(review_of("r4rk1/pppq1ppp/6n1/2b1P1B1/3N3Q/2NR4/PPP3PP/2K4R w - - 1 15", "Qg3", engine)["only_move"] == false);
  const Json level = review_of("7r/5k2/p4bpp/4P3/1P1p1Nb1/3B4/PK6/7R b - - 0 36", "Bg5", engine + " --rating 1600");
  CHECK_FALSE(has(level["note"].get<std::string>(), "natural Bxe5"));
}

TEST_CASE("a game has its opening by position, and a book move is marked only as a mistake") {
  const Json gambit = game_of_pgn("1. e4 e5 2. f4 a5 3. a4 *", "--engine /usr/games/stockfish");
  CHECK(gambit["opening"] == Json{{"eco", "C30"}, {"name", "King's Gambit"}, {"ply", 3}});
  CHECK(gambit["moves"][2]["book"] == true);
  CHECK(gambit["moves"][2]["judgement"].is_null());
  CHECK(gambit["moves"][2]["why"].is_null());
  CHECK(gambit["moves"][3]["book"] == false);
  CHECK(game_of_pgn("1. f4 e5 2. e4 *", "--depth 4")["opening"]["name"] == "King's Gambit");
  const Json fool = game_of_pgn("1. f3 e5 2. g4 Qh4#", "--depth 6")["moves"][2];
  CHECK(fool["book"] == true);
  CHECK(fool["judgement"] == "blunder");
  CHECK(game_of_pgn(game_at("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "Ra8#"))["opening"].is_null());
}

TEST_CASE("the PGN tells the story, draws the threat and shows the refutation") {
  const Sandbox box;
  const std::string pgn = explained(box, kScholar);
  CHECK_HAS(
      pgn,
      "{ Bishop's Opening (C23). The turning point was Black's move 3: Nf6?? ignores the threat of mate with Qxf7#. "
      "White "
      "gave mate with 4. Qxf7#. The lesson for Black, from move 3: ask what the last move threatens, and you will see "
      "Qxf7# coming.");
  CHECK_HAS(pgn, "[%csl Re8] [%cal G");
  CHECK_HAS(pgn, ",Rh5f7] Blunder.");
  CHECK_HAS(pgn, "( 3... Nf6 4. Qxf7# )");
  CHECK(std::regex_search(pgn, std::regex(R"(1\. e4 \{ \[%eval [-.0-9]+\] \})")));

  // As Lichess saves it, with the drawings in a comment of their own.
  std::string saved =
      std::regex_replace(pgn, std::regex(R"((\[%csl \w+\]) \[%cal (\w+),(\w+)\]([^}]*\}))"), "$4 { $1[%cal $3,$2] }");
  REQUIRE(saved != pgn);
  CHECK_HAS(explained(box, saved, "--strip"), kScholar);
  replace_all(saved, "[%csl Re8]", "[%csl Re8,Ga1]");
  CHECK_HAS(explained(box, saved, "--strip"), "Nf6 { [%csl Re8,Ga1] } 4. Qxf7#");
}

TEST_CASE("the clock is named where it shows something") {
  const auto note = [](const char* before, const char* after) {
    const std::string pgn =
        fmt::format("[TimeControl \"300+2\"]\n\n1. e4 e5 2. Bc4 Nc6 {{[%clk {}]}} 3. Qh5 Nf6 {{[%clk {}]}} 4. Qxf7#",
                    before, after);
    return game_of_pgn(pgn, "--depth 8")["moves"][5]["note"].get<std::string>();
  };
  CHECK_HAS(note("0:04:00", "0:04:01"), "Played in 1 second; players here take about ");
  CHECK_HAS(note("0:00:09", "0:00:05"), "Played with 9 seconds left.");
  CHECK_HAS(note("0:04:00", "0:02:02"), "Played after 2 minutes of thought; players here take about ");
  CHECK_FALSE(has(note("0:04:00", "0:03:50"), "Played"));
}

TEST_CASE("a lesson has a question and an answer for each key moment") {
  const Sandbox box;
  const std::string both = explained(box, kScholar, "--lesson");
  CHECK_HAS(both, "[ChapterMode \"gamebook\"] [Orientation \"black\"]");
  CHECK_HAS(both, "[FEN \"r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3\"]");
  CHECK_HAS(both, "{ Black played Nf6 here. What is better? }");
  CHECK_HAS(both, "( 3... Nf6 $4 { Nf6 ignores the threat of mate with Qxf7#. } 4. Qxf7# )");
  CHECK(box.run("blindspot annotate in.pgn --lesson | pgn-extract -s").err.find("Line number") == std::string::npos);
  CHECK(box.run("blindspot annotate in.pgn --lesson --format jsonl").status == 2);
}

TEST_CASE("a position that is drawn already, and is played on, still has a best move to explain") {
  const Sandbox box;
  // White's checks are all that holds. After the third repetition White gives them up.
  const std::string fen = "6k1/6p1/8/7Q/8/8/qr4PP/7K w - - 0 1";
  const std::string checks = "Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+ Kg8";
  box.write("in.pgn", fmt::format("[FEN \"{}\"]\n\n{} Qe8+ Kh7 Qe1 *\n", fen, checks));
  const Json last = json_lines(output_of(box, "blindspot annotate in.pgn --format jsonl")).at(0)["moves"].back();
  CHECK(last["why"]["better"][0] == last["best"]);
  CHECK_HAS(output_of(box, fmt::format("blindspot position '{}' --moves '{}'", fen, checks)), "Qe8+");
  CHECK_HAS(output_of(box, "blindspot position '8/8/4k3/8/8/3NK3/8/8 w - - 0 1'"), "Best: ");
}

}  // namespace blindspot
