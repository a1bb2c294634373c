#include "core/chess/clocks.hpp"

#include <fmt/core.h>

#include <string>

#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/time_control.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

Json timed_moves(const std::string& pgn, const std::string& flags = "") {
  const Sandbox box;
  box.write("in.pgn", pgn);
  return json_lines(output_of(box, "blindspot annotate in.pgn --format jsonl --depth 8 " + flags)).at(0)["moves"];
}

/// Black's third move, the sixth ply, allows mate.
std::string scholars_mate(const std::string& tags, const char* first, const char* second, const char* third) {
  return fmt::format("{}\n\n1. e4 e5 {{{}}} 2. Bc4 Nc6 {{{}}} 3. Qh5 Nf6 {{{}}} 4. Qxf7# 1-0", tags, first, second,
                     third);
}

}  // namespace

TEST_CASE("clocks: a player who went berserk has half the time, and no increment") {
  const auto spent = [](const std::string& tags, const char* first) {
    return timed_moves(
        scholars_mate("[TimeControl \"600+5\"]\n" + tags, first, "[%clk 0:04:58]", "[%clk 0:04:57]"))[5]["seconds"];
  };
  CHECK(spent("[Site \"https://lichess.org/abcdefgh\"]", "[%clk 0:05:00]") == 1);
  CHECK(spent("[BlackBerserk \"true\"]", "") == 1);
  CHECK(spent("[WhiteBerserk \"true\"]", "") == 6);
  CHECK(spent("[Site \"https://lichess.org/abcdefgh\"]", "[%clk 0:10:00]") == 6);
}

TEST_CASE("clocks: the time left is told at the end of a period, and without a time control") {
  const Json at_forty = timed_moves(
      "[TimeControl \"40/7200:1800\"]\n[FEN \"6k1/5pp1/7p/8/3r4/8/5PPP/R5K1 w - - 0 39\"]\n\n"
      "39. h3 {[%clk 0:00:15]} Kh7 {[%clk 0:15:00]} 40. Ra4 {[%clk 0:30:05]} Rxa4 0-1")[2];
  CHECK_HAS(at_forty["note"].get<std::string>(), "Played with 15 seconds left.");
  CHECK(at_forty["seconds"].is_null());
  const Json untagged = timed_moves(scholars_mate("", "[%clk 0:00:20]", "[%clk 0:00:17]", "[%clk 0:00:15]"))[5];
  CHECK_HAS(untagged["note"].get<std::string>(), "Played with 17 seconds left.");
  CHECK(untagged["seconds"] == 2);
  // 90+30, with the quickest move made in five seconds.
  for (const char* tag : {"", "[TimeControl \"-\"]"})
    CHECK(timed_moves(fmt::format("{}\n\n1. e4 {{[%clk 1:30:20]}} e5 2. Nf3 {{[%clk 1:30:45]}}", tag))[2]["seconds"] ==
          5);
}

TEST_CASE("clocks: chess.com's timestamps are tenths of a second") {
  const Json move =
      timed_moves(scholars_mate("[TimeControl \"600\"]", "[%timestamp 30]", "[%timestamp 25]", "[%timestamp 10]"))[5];
  CHECK(move["seconds"] == 1);
  CHECK(move["clock"] == 593.5);
  CHECK_HAS(move["note"].get<std::string>(), "Played in 1 second; players here take about ");
}

TEST_CASE("clocks: a dash for the time control leaves the speed to the event") {
  CHECK(speed(Game{{{"TimeControl", "-"}, {"Event", "Club rapid"}}}) == Speed::Rapid);
  CHECK(speed(Game{{{"TimeControl", "-"}, {"Event", "Casual game"}}}) == Speed::Correspondence);
  CHECK(time_control_for(Game{{{"TimeControl", "60+2"}, {"WhiteBerserk", "true"}}}, Color::White) ==
        TimeControl{60, 0});
}

TEST_CASE("the usual time follows the position and the clock, and knows nothing of the move played") {
  const auto usual = [](const char* control, const char* clock, const char* last, const char* after) {
    return timed_moves(
               fmt::format("[TimeControl \"{0}\"]\n[FEN \"r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 "
                           "w - - 0 14\"]\n\n14. h3 {{[%clk {1}]}} {2} {{[%clk {1}]}} {3}",
                           control, clock, last, after))[2]["usual_seconds"]
        .get<double>();
  };
  const double quiet = usual("600+0", "0:08:00", "b6", "15. Be3 {[%clk 0:07:59]}");
  CHECK(usual("600+0", "0:08:00", "b6", "15. g4 {[%clk 0:02:00]}") == quiet);
  CHECK(usual("600+0", "0:08:00", "dxc4", "15. Bxc4") < quiet / 1.5);
  CHECK(usual("600+0", "0:00:20", "b6", "15. Be3") < quiet / 2);
  CHECK(usual("5400+30", "1:10:00", "b6", "15. Be3") > 5 * quiet);
  for (const char* key : {"clock", "seconds", "usual_seconds"}) CHECK(timed_moves("1. e4 e5 2. Nf3")[2][key].is_null());
}

TEST_CASE("the thinking and plain models can be trained, and used") {
  const Sandbox box;
  std::string pgn;
  for (int game = 0; game < 80; ++game) {
    pgn += fmt::format(
        "[WhiteElo \"{}\"]\n[BlackElo \"1500\"]\n[TimeControl \"600+0\"]\n\n1. e4 {{[%emt 40]}} e5 "
        "{{[%emt 40]}} 2. Bc4 {{[%emt 40]}} Nc6 {{[%emt 40]}} 3. Qh5 Nf6 4. {} *\n\n",
        1000 + 10 * game, game % 4 == 0 ? "Qxf7#" : "Qf3");
  }
  box.write("in.pgn", pgn);
  output_of(box, "blindspot train thinking in.pgn -o slow.model");
  output_of(box, "blindspot train plain in.pgn -o blind.model");
  const Json moves = json_lines(output_of(box,
                                          "blindspot annotate in.pgn --first 1 --depth 8 --format jsonl "
                                          "--model slow.model --model blind.model"))[0]["moves"];
  CHECK(moves[2]["usual_seconds"].get<double>() == Approx(40).margin(8));
  CHECK(moves[6]["p_miss"].get<double>() == Approx(0.75).margin(0.2));
}

}  // namespace blindspot
