#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "core/base/text.hpp"
#include "tests/support/results.hpp"

namespace blindspot {
namespace {

constexpr const char* kHangsQueen = "1. e4 e5 2. Nf3 Qh4 3. Nxh4";
constexpr const char* kFallsForLegal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#";

/// Games that "me" loses with Black, one a day from `first_day` on.
std::string losses(const std::string& moves, int count, int first_day = 1, const std::string& tags = "") {
  std::string pgn;
  for (int day = first_day; day < first_day + count; ++day) {
    pgn += fmt::format(
        "[Date \"2025.03.{:02}\"]\n[White \"rival\"]\n[Black \"me\"]\n[WhiteElo \"1500\"]\n[BlackElo \"1500\"]\n"
        "[TimeControl \"600+0\"]\n{}\n{} 1-0\n\n",
        day, tags, moves);
  }
  return pgn;
}

Json json_of(const Sandbox& box, const std::string& command) {
  return Json::parse(output_of(box, "blindspot " + command + " in.pgn --player me --depth 10"));
}

Json with(const Json& list, const char* key, const Json& value) {
  for (const Json& entry : list) {
    if (entry[key] == value) return entry;
  }
  FAIL("no " << key << " is " << value << " in " << list);
  return {};
}

}  // namespace

TEST_CASE("a plan names what a player keeps doing, with their own positions") {
  const Sandbox box;
  box.write("in.pgn", losses(kHangsQueen, 12));
  const Json profile = json_of(box, "profile --format json");
  const Json hanging = with(profile["plan"], "id", "hanging-pieces");
  CHECK(hanging["stands_out"] == true);
  CHECK(hanging["times"] == 12);
  CHECK(hanging["cost"].get<double>() == Approx(42).margin(8));
  CHECK(hanging["excess"] > 0);
  CHECK(hanging["excess"].get<double>() < hanging["cost"].get<double>() - hanging["peers"].get<double>());
  CHECK(hanging["examples"][0]["ply"] == 4);
  CHECK(with(profile["causes"], "id", "repeated-opening-errors")["times"] == 11);
  CHECK(with(profile["causes"], "id", "haste")["games"] == 0);

  const std::string text = join(words(output_of(box, "blindspot profile in.pgn --player me --depth 10")), " ");
  CHECK_HAS(text, "12 errors in 12 games; 12 lost the queen");
  CHECK_HAS(text, "2... Qh4?? puts the queen where it can be taken");
  CHECK_HAS(text, "Too few of these games have clock times");
}

TEST_CASE("a plan with a baseline is that of the earlier games, and says how each item has done since") {
  const Sandbox box;
  box.write("in.pgn", losses(kHangsQueen, 12));
  const Json early = json_of(box, "profile --format json")["plan"];
  box.write("in.pgn", losses(kHangsQueen, 12) + losses("1. e4 e5 2. Nf3 Nc6", 18, 13));
  Json plan = json_of(box, "profile --format json --baseline 2025-03-13")["plan"];
  const Json since = with(plan, "id", "hanging-pieces")["since"];
  CHECK((since["games"] == 18 && since["cost"] == 0 && since["verdict"] == "better"));
  for (Json& item : plan) item.erase("since");
  CHECK(plan == early);
  CHECK_HAS(with(plan, "id", "hanging-pieces")["advice"].get<std::string>(),
            "In each of your last 12 such errors you moved to a square");

  box.write("in.pgn", losses(kHangsQueen, 30));
  CHECK(json_of(box, "profile --format json --baseline 2025-03-13")["plan"][0]["since"]["verdict"] == "unclear");
  CHECK(json_of(box, "profile --format json --baseline 2026-01-01")["plan"][0]["since"]["games"] == 0);
  CHECK(json_of(box, "profile --format json --baseline 2020-01-01")["plan"].empty());
  CHECK(box.run("blindspot profile in.pgn --player me --baseline soon").status == 2);
}

TEST_CASE("the clock and a slipped win are habits of their own") {
  const Sandbox box;
  box.write(
      "in.pgn",
      losses("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 {[%clk 0:09:30]} 5. Nxe5 {[%clk 0:09:20]} Bxd1 {[%clk 0:09:29]} "
             "6. Bxf7+",
             1) +
          losses("1. e4 {[%clk 0:10:00]} e5 {[%clk 0:00:20]} 2. Nf3 {[%clk 0:09:58]} Qg5 {[%clk 0:00:12]} 3. Nxg5", 1,
                 2) +
          losses("1. e4 e5 2. Qh5 Nf6 3. a3 Nxh5 4. a4", 1, 3, "[Termination \"rival won on time\"]\n"));
  const Json causes = json_of(box, "profile --format json")["causes"];
  for (const char* id : {"haste", "time-trouble", "losing-on-time", "converting"})
    CHECK(with(causes, "id", id)["times"] == 1);
  CHECK(with(causes, "id", "haste")["games"] == 2);
  CHECK(with(causes, "id", "losing-on-time")["cost"] > 85);
}

TEST_CASE("a plan tells time that was burnt on easy moves from time that just ran out") {
  const auto burnt = [](const char* after_recapture) {
    const Sandbox box;
    box.write(
        "in.pgn",
        losses(
            fmt::format("1. e4 {{[%clk 0:10:00]}} e6 {{[%clk 0:10:00]}} 2. d4 {{[%clk 0:09:58]}} d5 {{[%clk 0:09:59]}} "
                        "3. exd5 {{[%clk 0:09:57]}} exd5 {{[%clk {}]}} 4. Nf3 {{[%clk 0:09:55]}}",
                        after_recapture),
            1, 1, "[Termination \"rival won on time\"]\n"));
    return with(json_of(box, "profile --format json")["causes"], "id", "burning-time")["times"];
  };
  CHECK(burnt("0:01:00") == 1);
  CHECK(burnt("0:09:58") == 0);
}

TEST_CASE("a drill has each error once, its refutation, every good move, and practice") {
  const Sandbox box;
  box.write("in.pgn", losses(kHangsQueen, 10) + losses(kFallsForLegal, 1, 11));
  const Json cards = json_of(box, "drill")["cards"];
  std::set<std::string> ids;
  for (const Json& card : cards) CHECK(ids.insert(card["id"].get<std::string>()).second);

  const Json repeated = with(cards, "kind", "repertoire");
  Json good = repeated["alternatives"][0];
  good.push_back(repeated["solution"][0]);
  const auto counts = [&](const char* move) { return std::count(good.begin(), good.end(), move) == 1; };
  CHECK((counts("b8c6") && counts("g8f6") && counts("d7d6")));
  CHECK_FALSE((counts("d8h4") || counts("d8g5") || counts("f8a3")));

  CHECK(with(cards, "question", "You wanted to play Qh4. What is the reply?")["solution"] == Json{"f3h4"});
  CHECK(with(cards, "question", "You wanted to play Bxd1. What is the reply?")["line"] == Json{"Bxf7+", "Ke7", "Nd5#"});
  const Json unsafe = with(json_of(box, "drill")["exercises"], "question", "Is Qh4 safe?");
  CHECK((unsafe["right"] == "no" && unsafe["played"][1]["san"] == "Nxh4" && unsafe["moment"] == repeated["moment"]));
  const Json practice = with(cards, "kind", "practice");
  CHECK(practice["index"].is_null());
  CHECK_HAS(practice["answer"].get<std::string>(), ", rated 1");
}

TEST_CASE("openings meet by transposition, and a repeated error gets its better move") {
  const Sandbox box;
  std::string wins = losses("1. d4 e6 2. c4 d5", 2) + losses("1. c4 e6 2. d4 d5", 2);
  replace_all(wins, "1-0", "0-1");
  box.write("in.pgn",
            losses(kHangsQueen, 6) + wins + losses("1. e4", 1, 1, "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n"));
  const Json openings = json_of(box, "openings --format json");
  const Json declined = with(openings["lines"], "name", "Queen's Gambit Declined");
  CHECK(declined["games"] == 4);
  CHECK(declined["colour"] == "black");
  CHECK(declined["score"] == 1);
  CHECK(declined["expected"] == 0.5);
  CHECK(with(openings["lines"], "weak", true)["leaves_book"] == 4);
  REQUIRE(openings["errors"].size() == 1);
  CHECK(openings["errors"][0]["mistake"] == "d8h4");
  CHECK(openings["errors"][0]["games"] == 6);

  const Ran ran = box.run("blindspot openings in.pgn --player me --no-engine");
  CHECK_HAS(ran.out, "Qh4 leaves the book");
  CHECK_HAS(ran.err, "are left out (1)");
  CHECK(box.run("blindspot openings in.pgn").status == 2);
}

TEST_CASE("preparation finds the line in which an opponent keeps going wrong") {
  const Sandbox box;
  box.write("in.pgn", losses(kHangsQueen, 12));
  const std::string prepare = "blindspot prepare in.pgn --player me --depth 7";
  const Json trap = Json::parse(output_of(box, prepare + " --format json"))["traps"][0];
  CHECK(trap["colour"] == "black");
  CHECK(trap["moves"] == Json{"e2e4", "e7e5", "g1f3"});
  CHECK(trap["mistake"] == "d8h4");
  CHECK(trap["refutation"][0] == "f3h4");
  CHECK((trap["reach"] > 0.75 && trap["reach"] < 1));
  CHECK((trap["p_mistake"] > 0.4 && trap["p_mistake"] < 0.7));  // even a habit may be mended
  CHECK(trap["if_right"]["moves"].size() == 2);

  const std::string text = join(words(output_of(box, prepare)), " ");
  CHECK_HAS(text, "They played Qh4 in 12 of 12 games");
  CHECK_HAS(text, "me has no game with White");
  CHECK_HAS(output_of(box, prepare + " -o study.pgn && blindspot convert study.pgn"), "2. Nf3 Qh4 $2");
}

TEST_CASE("preparation keeps to a repertoire, and gives no chance without games behind it") {
  const Sandbox box;
  box.write("in.pgn", losses(kHangsQueen, 12) + losses("1. d4 d5 2. Bf4 Qd6 3. Bxd6", 8, 13));
  box.write("london.pgn", "[White \"Ann\"]\n\n1. d4 d5 (1... Nf6 2. Bf4 g6 3. e3) 2. Bf4 Nf6 3. e3 *\n");
  const Json found = json_of(box, "prepare --format json --repertoire london.pgn --me Ann");
  CHECK(found["likely"][0]["san"].get<std::string>().starts_with("1. d4 d5 2. Bf4"));
  const Json gap = with(found["likely"], "end", "no-answer");
  CHECK_HAS(gap["text"].get<std::string>(), "has no answer to 2... Qd6. A sound way on is 3. Bxd6");
  CHECK(found["traps"][0]["mistake"] == "d8d6");
  CHECK(found["traps"][0]["leaves_repertoire"].is_null());
  for (const Json& trap : found["traps"]) {
    CHECK((trap["moves"][0] == "d2d4" && trap["moves"][2] == "c1f4"));
    CHECK(trap["reach"].is_null() == (trap["games"] == 0));
  }

  const Json few = json_of(box, "prepare --format json --last 4 --repertoire london.pgn --me Ann");
  CHECK(few["traps"][0]["p_mistake"].is_null());
  CHECK_HAS(output_of(box, "blindspot prepare in.pgn --player me --depth 6 --last 4"), "too few to give chances");
  CHECK_HAS(box.run("blindspot prepare in.pgn --player me --repertoire london.pgn --me Bea").err,
            "is neither White nor Black");
  CHECK(box.run("blindspot prepare in.pgn --player me --repertoire london.pgn --me Ann -o london.pgn").status != 0);
}

TEST_CASE("openings say who left a repertoire, and name the chapter that cannot be read") {
  const Sandbox box;
  box.write("in.pgn", losses(kHangsQueen, 1) + losses("1. b3 e5", 1, 2) + losses("1. e4 e5 2. Nf3 Nc6 3. Bb5", 1, 3));
  box.write("study.pgn", "[Black \"me\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n[Black \"me\"]\n\n1. d4 Ke3 *\n");
  const Ran ran = box.run("blindspot openings in.pgn --repertoire study.pgn --me me --no-engine --format json");
  CHECK_HAS(ran.err, "study.pgn:7");
  const Json deviations = Json::parse(ran.out)["deviations"];
  REQUIRE(deviations.size() == 2);
  CHECK(deviations[0]["text"] == "You left your repertoire with 2... Qh4. You meant to play Nc6.");
  CHECK((deviations[0]["index"] == 1 && deviations[0]["ply"] == 4 && deviations[0]["meant"] == Json{"b8c6"}));
  CHECK((deviations[1]["by"] == "opponent" && deviations[1]["played"] == "b2b3"));
}

TEST_CASE("peers are learnt from games, and a plan can use them") {
  const Sandbox box;
  box.write("in.pgn", losses(kHangsQueen, 12));
  output_of(box, "blindspot train peers in.pgn --deep 1 -o peers.model");
  // Half of these peers hang the queen too.
  const Json hanging =
      with(json_of(box, "profile --format json --model peers.model")["causes"], "id", "hanging-pieces");
  CHECK(hanging["peers"].get<double>() == Approx(hanging["cost"].get<double>() / 2).margin(3));
}

TEST_CASE("a player's own blunder and missed defence become puzzles, one from each moment") {
  const Sandbox box;
  box.write("in.pgn",
            losses("1... Qh4 2. Nxh4", 1, 1, "[FEN \"3q2k1/5pp1/7p/8/8/5N1P/5PP1/6K1 b - - 0 1\"]\n") +
                losses("1. Qxd8+ Kh7 2. Qxa8", 1, 1, "[FEN \"r2q2k1/5pp1/7p/8/8/7P/1R3PPK/3Q4 w - - 0 1\"]\n"));
  const std::string mine = "blindspot puzzles mine in.pgn --player me --depth 10 --verify-depth 12 --explain";
  const auto rows = lines_of(output_of(box, mine));
  REQUIRE(rows.size() == 3);
  CHECK_HAS(rows[1], "d8h4 f3h4");
  CHECK_HAS(rows[1], "punishment,\"The solution is Nxh4, which wins the queen.\"");
  CHECK_HAS(rows[2], "d1d8 a8d8");
  CHECK_HAS(rows[2], "defence,\"The only defence is Rxd8");
  CHECK(lines_of(output_of(box, mine + " --kinds defence")).size() == 2);
  CHECK(box.run(mine + " --kinds swindle").status == 2);
}

TEST_CASE("a drawn study is no crushing puzzle, and a line that stops short says so") {
  const Sandbox box;
  box.write("studies.epd", "7K/8/k1P5/7p/8/8/8/8 w - -\n8/8/1KP5/3r4/8/8/8/k7 w - -\n");
  const auto rows = lines_of(output_of(box, "blindspot puzzles rate studies.epd"));
  REQUIRE(rows.size() == 3);
  CHECK_HAS(rows[1], "equality");
  CHECK_FALSE(has(rows[2], "oneMove"));
  CHECK_HAS(rows[2], "the line stops before its point");
}

}  // namespace blindspot
