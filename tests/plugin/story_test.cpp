#include <fmt/core.h>

#include <string>

#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

Json told(const std::string& pgn, const std::string& flags = "") {
  const Sandbox box;
  box.write("in.pgn", "[White \"Ann\"]\n[Black \"Bob\"]\n" + pgn);
  return json_lines(output_of(box, "blindspot annotate in.pgn --format jsonl --depth 10 " + flags)).at(0);
}

std::string text_of(const Json& game) { return game["story"]["text"]; }

/// Black leaves the queen to be taken, White does not see it at first, and then does.
constexpr const char* kGift = "\n1. e4 e5 2. Nf3 Nc6 3. Be2 d6 4. d3 Qh4 5. a3 h6 6. Nxh4 Be7 7. Nf3 Nf6 1-0";
constexpr const char* kStalemate = "[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 40\"]\n\n40. Qg6 1/2-1/2";

}  // namespace

TEST_CASE("story: the opponent's error decides a win, whether or not their moves are judged") {
  const std::string pgn = "[Termination \"Normal\"]\n\n1. e4 e5 2. Nf3 Qg5 3. Nxg5 d6 4. d4 Be7 1-0";
  const Json own = told(pgn, "--player Ann");
  const Json both = told(pgn, "--player Ann --both-sides");
  for (const Json& game : {own, both}) {
    CHECK(game["story"]["turning_point"] == 4);
    CHECK(game["story"]["ending"] == "resignation");
    CHECK_HAS(text_of(game), "The turning point was Black's move 2: Qg5?? puts the queen where it can be taken: Nxg5");
    CHECK_HAS(text_of(game), "White took the chance with 3. Nxg5.");
    CHECK_HAS(text_of(game), "Black resigned at move 4, in a lost position.");
    CHECK_FALSE(has(text_of(game), "book"));
  }
  CHECK(own["moves"][3]["judgement"].is_null());
  CHECK(own["moves"][3]["why"].is_null());
  CHECK(own["accuracy"]["black"].is_null());
  CHECK(both["moves"][3]["judgement"] == "blunder");
  CHECK(both["moves"][3]["why"]["idea"] == "hanging-piece");
  CHECK(both["accuracy"]["black"].is_number());
}

TEST_CASE("story: a gift that goes unpunished does not decide the game, and gives the lesson") {
  const Json game = told(kGift, "--player Ann --both-sides");
  CHECK(game["story"]["turning_point"] == 10);
  CHECK_HAS(text_of(game), "White did not punish 4... Qh4: a3?? misses Nxh4, which wins the queen.");
  CHECK_HAS(text_of(game), "The lesson for White, from move 5: begin each move by looking at what you can take");
  CHECK_HAS(text_of(told(kGift, "--player Bob --both-sides")), "The lesson for Black, from move");
}

TEST_CASE("story: a draw turns on the move that let the win go") {
  const Json game = told(kStalemate);
  CHECK(game["story"]["turning_point"] == 1);
  CHECK(game["story"]["ending"] == "stalemate");
  CHECK_HAS(text_of(game), "White's move 40, in a winning position: Qg6?? gives stalemate.");
}

TEST_CASE("story: the clock, or a resignation, may decide what the board has not") {
  const std::string moves = "\n\n1. e4 e5 2. Nf3 Qg5 3. Nxg5 d6 0-1";
  const Json flagged = told("[Termination \"Bob won on time\"]" + moves, "--player Ann");
  CHECK(flagged["story"]["turning_point"].is_null());
  CHECK_HAS(text_of(flagged), "White lost on time at move 3, in a winning position. The lesson for White is the clock");
  CHECK_HAS(text_of(told("[Termination \"Bob won by resignation\"]" + moves, "--player Ann")), "the game was not lost");
}

TEST_CASE("story: how a game ended is read from the board, and then from its tags") {
  const auto [termination, moves, ending] = GENERATE(table<std::string, std::string, std::string>({
      {"Time forfeit", "1. f3 e5 2. g4 Qh4# 0-1", "checkmate"},
      {"Time forfeit", "1. e4 e5 1-0", "time"},
      {"Game drawn by timeout vs insufficient material", "1. e4 e5 1/2-1/2", "time"},
      {"on time won - game abandoned", "1. e4 e5 1-0", "abandonment"},
      {"Normal", "1. e4 e5 1/2-1/2", "agreement"},
      {"Normal", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2", "repetition"},
      {"", "1. e4 e5 1-0", "unknown"},
      {"", "1. e4 e5 *", "unfinished"},
      {"", "*", "unfinished"},
  }));
  INFO(termination << ' ' << moves);
  CHECK(told(fmt::format("[Termination \"{}\"]\n\n{}", termination, moves))["story"]["ending"] == ending);
}

TEST_CASE("story: on Lichess, the last clock tells a player who left from one whose flag fell") {
  const auto ending = [](const char* clock) {
    return told(fmt::format(
        "[Site \"https://lichess.org/abcdefgh\"]\n[TimeControl \"600+0\"]\n[Termination \"Time forfeit\"]\n\n"
        "1. e4 {{[%clk 0:10:00]}} e5 {{[%clk 0:10:00]}} 2. Nf3 {{[%clk 0:09:58]}} Nc6 {{[%clk {}]}} 3. Bb5 {{[%clk "
        "0:09:55]}} 1-0",
        clock))["story"]["ending"];
  };
  CHECK(ending("0:09:40") == "abandonment");
  CHECK(ending("0:00:04") == "time");
}

TEST_CASE("story: with both sides judged, the plan is still the player's") {
  const Sandbox box;
  box.write("in.pgn", std::string("[White \"Ann\"]\n[Black \"Bob\"]\n") + kGift);
  const auto report = [&](const std::string& flags) {
    return box.run("blindspot annotate in.pgn --player Ann --depth 8 --report r.html -o out.pgn " + flags).err;
  };
  const std::string own = report("");
  CHECK_FALSE(has(join(words(box.read("out.pgn")), " "), "Qh4 $4"));
  CHECK(report("--both-sides") == own);
  CHECK_HAS(join(words(box.read("out.pgn")), " "), "Qh4 $4");
}

}  // namespace blindspot
