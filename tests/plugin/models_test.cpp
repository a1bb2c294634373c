#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"

namespace blindspot {
namespace {

/// Labels of random positions, in which players below 1500 miss and the others do not.
std::string invented_labels(std::uint64_t seed) {
  Random random(seed);
  std::string csv = "index,moves,rating,best,line,score,second_score,missed\n";
  for (int row = 0; row < 400; ++row) {
    const History game = random_game(random, Variant::Standard, 3);
    const std::string best = to_uci(legal_moves(game.current())[0], Variant::Standard);
    const std::size_t rating = 1000 + random.below(1000);
    csv += fmt::format("{},{},{},{},{},200,0,{}\n", row / 4, to_uci(game.moves(), Variant::Standard), rating, best,
                       best, rating < 1500 ? 1 : 0);
  }
  return csv;
}

/// Random games with random evaluations, which the higher rated player wins unless they are drawn.
std::string invented_games(int count) {
  Random random(8);
  std::string pgn;
  for (int number = 0; number < count; ++number) {
    const History game = random_game(random, Variant::Standard, 24);
    const char* result = number % 4 == 0 ? "1/2-1/2" : number % 2 == 0 ? "1-0" : "0-1";
    pgn += fmt::format("[Event \"t\"][WhiteElo \"{}\"][BlackElo \"1500\"]\n", number % 2 == 0 ? 1900 : 1100);
    const auto positions = game.positions();
    for (std::size_t ply = 0; ply < game.plies(); ++ply)
      pgn += fmt::format("{} {{[%eval {:.2f}]}} ", to_san(positions[ply], game.moves()[ply]), random.spread(1));
    pgn += fmt::format("{}\n\n", result);
  }
  return pgn;
}

/// The first figure in our row of `evaluate`'s table.
double headline(const std::string& table) { return std::stod(table.substr(table.find("Blindspot") + 9)); }

}  // namespace

TEST_CASE("label writes the only moves, and predict agrees with annotate about them") {
  const Sandbox box;
  box.write("in.pgn",
            "[Site \"=evil,()\"][BlackElo \"1320\"][TimeControl \"300+2\"]\n" + std::string(kWorkedExamplePgn));
  output_of(box, "blindspot label in.pgn --exact -o labels.csv");
  const auto rows = lines_of(box.read("labels.csv"));
  REQUIRE(rows.size() == 3);
  CHECK(rows[0] ==
        "index,ply,fen,moves,rating,time_control,clock,best,line,score,second_score,played,missed,position,engine_"
        "depth,judgement,site,date");
  // That site is no server, so the tag is a FIDE rating, and the label has it on Lichess's scale.
  CHECK(rows[1].starts_with(fmt::format("1,12,,{},1470,300+2,,f6g6,f6g6 ", kWorkedExample)));
  CHECK_HAS(rows[1], ",f5d3,1,r3kbnr/ppp2ppp/2n1pq2/3p1b2/3P4/1PPBPP2/P5PP/RNBQK1NR b KQkq - 2 6,");
  CHECK(rows[1].ends_with(",blunder,\"'=evil,()\","));

  const auto predicted = lines_of(output_of(box, "blindspot predict labels.csv --exact"));
  const Json moves = json_lines(output_of(box, "blindspot annotate in.pgn --exact --format jsonl"))[0]["moves"];
  CHECK(predicted[0] == "index,p_miss,likeliest");
  CHECK(*parse_number<double>(split(predicted[1], ',')[1]) == Approx(moves[11]["p_miss"].get<double>()).margin(1e-4));
  CHECK(predicted[2].ends_with(",d1d3"));
}

TEST_CASE("label --quick finds the plain only moves, judges none, and says the era") {
  const Sandbox box;
  box.write("in.pgn", "[Site \"https://lichess.org/x\"][Date \"2013.05.18\"]\n" + std::string(kWorkedExamplePgn));
  const auto rows = lines_of(output_of(box, "blindspot label in.pgn --quick"));
  REQUIRE(rows.size() >= 2);
  CHECK(rows.back().starts_with("1,13,"));
  for (std::size_t row = 1; row < rows.size(); ++row) CHECK(rows[row].ends_with(",,https://lichess.org/x,2013.05.18"));
}

TEST_CASE("predict takes any legal move, names bad rows, and keeps likeliest apart from best") {
  const Sandbox box;
  const std::string flags = GENERATE("", "--no-engine");
  box.write("in.csv",
            "Moves;Rating;Best;Clock\ne2e4 d7d5;1500;e4d5;12,5\ne2e4 "
            "d7d5;1500;h2h4;12.5\ne2e5;1500;a7a6;\n;1.500;e2e4;\n;1500;e2e5;\n");
  const Ran ran = box.run("blindspot predict in.csv " + flags);
  CHECK(ran.status == 3);
  CHECK_HAS(ran.err, "in.csv:4: row 3 refused: illegal move 1. e2e5");
  CHECK_HAS(ran.err, "in.csv:5: row 4 refused: rating is \"1.500\"");
  CHECK_HAS(ran.err, "in.csv:6: row 5 refused: best: illegal move");
  const auto rows = lines_of(ran.out);
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].ends_with(",e4d5"));
  CHECK(rows[2].ends_with(",e4d5"));
  CHECK(*parse_number<double>(split(rows[1], ',')[1]) < 0.5);
  CHECK(*parse_number<double>(split(rows[2], ',')[1]) > 0.8);
  CHECK(lines_of(box.run("blindspot predict in.csv --model thesis " + flags).out)[1].ends_with(','));
}

TEST_CASE("a miss model trained on a user's labels is repeatable and is the one used") {
  const Sandbox box;
  const std::string flags =
      GENERATE("--classifier network --before 2 --after 1", "--features all-plus", "--classifier svm",
               "--classifier forest --rates balanced", "--classifier bayes", "--depth 2 --by-group");
  box.write("train.csv", invented_labels(1));
  box.write("test.csv", invented_labels(2));
  output_of(box,
            fmt::format(
                "blindspot train miss train.csv {0} -o own.model && blindspot train miss train.csv {0} -o again.model",
                flags));
  CHECK(box.read("own.model") == box.read("again.model"));
  const std::string table = output_of(box, "blindspot evaluate miss test.csv --no-engine --model own.model");
  CHECK_HAS(table, "All: 400 only moves from 100 games; base rate 0.");
  CHECK(headline(table) > 0.85);
  CHECK(headline(output_of(box, "blindspot evaluate miss test.csv --no-engine")) < 0.7);
  CHECK(box.run("blindspot outcome /dev/null --model own.model").status == 1);
}

TEST_CASE("policy training goes on after a kill and ends with the same model") {
  const Sandbox box;
  box.write("games.pgn", invented_games(60));
  const std::string train = "blindspot train policy games.pgn --epochs 12 --checkpoint-every 2 --jobs 2 -o ";
  CHECK_HAS(box.run(train + "whole.model").err, "validation loss");
  box.run(train +
          "cut.model & while [ ! -f cut.model.checkpoint ] && [ ! -f cut.model ]; do sleep 0.01; done; kill -KILL $!; "
          "wait");
  REQUIRE_FALSE(std::filesystem::exists(box.path("cut.model")));
  CHECK(box.run(train + "cut.model --seed 2").status == 1);
  CHECK_HAS(box.run(train + "cut.model").err, "going on from step");
  CHECK((box.read("cut.model") == box.read("whole.model")));
  CHECK_FALSE(std::filesystem::exists(box.path("cut.model.checkpoint")));

  box.write("played.csv", "moves,rating,played\n,1500,e2e4\ne2e4 d7d5,1500,h2h4\n");
  CHECK_HAS(output_of(box, "blindspot evaluate policy played.csv --model whole.model"), "All: 2 moves");
  CHECK(headline(output_of(box, "blindspot evaluate policy played.csv")) == 0.5);
}

TEST_CASE("the mistake and outcome models can be trained and measured") {
  const Sandbox box;
  box.write("games.pgn", invented_games(40));
  output_of(box, "blindspot train mistakes games.pgn --depth 2 --every 3 -o mistakes.model");
  output_of(box, "blindspot train outcome games.pgn --depth 2 --every 3 -o outcome.model");
  const std::string table =
      output_of(box, "blindspot evaluate mistakes games.pgn --depth 2 --every 3 --model mistakes.model");
  CHECK_HAS(table, "evaluated moves from 40 games");
  // It has learnt the invented rule, which the built-in model cannot know.
  CHECK(headline(table) > headline(output_of(box, "blindspot evaluate mistakes games.pgn --depth 2 --every 3")) + 0.05);
  CHECK(headline(output_of(box, "blindspot evaluate outcome games.pgn --depth 2 --every 3 --model outcome.model")) >
        0.7);
}

TEST_CASE("outcome knows nothing of the result, the evaluations or the moves to come") {
  const Sandbox box;
  const std::string flags = GENERATE("", "--no-engine");
  box.write("in.pgn",
            "[Result \"0-1\"]\n1. f3 {[%eval -9]} e5 2. g4 Qh4# 0-1\n\n[Result \"1-0\"]\n1. f3 e5 2. g4 1-0\n\n[Event "
            "\"none\"] *");
  const auto games = json_lines(output_of(box, "blindspot outcome in.pgn " + flags));
  for (const char* side : {"white", "draw", "black"}) {
    for (std::size_t ply = 0; ply < 3; ++ply) CHECK(games[0][side][ply] == games[1][side][ply]);
  }
  CHECK(games[0]["black"][3] == 1);
  if (flags.empty()) CHECK(games[0]["black"][2] > 0.75);
  CHECK(games[2]["draw"].empty());
}

}  // namespace blindspot
