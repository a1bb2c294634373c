#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"

namespace blindspot {
namespace {

/// Random games that whoever moved last has won, unless that move was a pawn's: then they are drawn.
std::string games_won_by_the_last_mover(std::uint64_t seed, int count) {
  Random random(seed);
  std::string pgn;
  for (int number = 0; number < count; ++number) {
    const History game = random_game(random, Variant::Standard, 11 + random.below(2));
    const bool by_pawn = game.current().board().role_on(game.moves().back().destination()) == Role::Pawn;
    pgn += fmt::format("[Event \"t\"]\n{} {}\n\n", to_numbered_san(game.start(), game.moves()),
                       by_pawn                 ? "1/2-1/2"
                       : game.plies() % 2 == 1 ? "1-0"
                                               : "0-1");
  }
  return pgn;
}

double figure_after(const std::string& table, const std::string& name) {
  return std::stod(table.substr(table.find("  " + name) + 2 + name.size()));
}

}  // namespace

TEST_CASE("a game's result is learnt, saved, and measured beside its baselines") {
  const Sandbox box;
  box.write("train.pgn", games_won_by_the_last_mover(1, 400));
  box.write("test.pgn", games_won_by_the_last_mover(2, 100));
  const std::string flags = GENERATE("--classifier forest --before 1",
                                     "--per-length --classifier bayes --rates balanced", "--classifier svm --before 1");
  output_of(box, "blindspot train result train.pgn -o result.model " + flags);
  const std::string table =
      output_of(box, "blindspot evaluate result test.pgn --model result.model --baseline-depth 2");
  INFO(table);
  CHECK(figure_after(table, "the model") > 0.85);
  CHECK(figure_after(table, "last mover") < 0.7);
  for (const char* part : {"majority class", "Stockfish at depth 2", "said draw", "was White"}) CHECK_HAS(table, part);
  CHECK_HAS(box.run("blindspot evaluate winner test.pgn --model result.model").err, "it is a model of kind \"result\"");
}

TEST_CASE("a trial holds games out, and shows what the forest looks at") {
  const Sandbox box;
  box.write("games.pgn", games_won_by_the_last_mover(1, 300));
  const std::string table = output_of(box,
                                      "blindspot evaluate result games.pgn --classifier forest --features san-no-piece "
                                      "--before 2 --no-engine --dump rows.csv");
  const int trained = std::stoi(table.substr(table.find("Trained on ") + 11));
  CHECK(trained == Approx(240).margin(15));  // four fifths
  CHECK_HAS(table, "Importance in the forest: ");
  CHECK(lines_of(box.read("rows.csv"))[0].starts_with(
      "part,label,chance,before1.to_file,before1.to_rank,before1.capture,before1.check,before2."));
  CHECK(box.run("blindspot evaluate winner games.pgn --features full").status == 2);
}

TEST_CASE("experiments go on from their results, and name a bad setting") {
  const Sandbox box;
  box.write("games.pgn", games_won_by_the_last_mover(1, 200));
  const std::string plan =
      "task = \"result\"\ntrain = \"games.pgn\"\ntest = \"games.pgn\"\n[a]\nclassifier = \"bayes\"\nbefore = \"1 2\"\n";
  box.write("own.toml", plan);
  output_of(box, "blindspot experiments own.toml -o results.csv && sed -i '2s/,100.0,/,kept,/' results.csv");
  box.write("own.toml", plan + "[b]\nclassifier = \"last-mover\"\n");
  output_of(box, "blindspot experiments own.toml -o results.csv");
  const auto rows = lines_of(box.read("results.csv"));
  REQUIRE(rows.size() == 4);
  CHECK_HAS(rows[1], ",kept,");
  CHECK(split(rows[3], ',').size() == split(rows[0], ',').size());
  CHECK(rows[3] != rows[2]);
  CHECK(box.run("blindspot experiments own.toml -o games.pgn").status == 1);
  box.write("own.toml", plan + "befor = 3\n");
  CHECK_HAS(box.run("blindspot experiments own.toml").err, "own.toml:7: befor: there is no such setting");
  // All the shipped files are read before the first missing game file is noticed.
  for (const auto& file : std::filesystem::directory_iterator(source_path("configs/experiments")))
    CHECK(box.run("blindspot experiments --labels absent.csv " + file.path().string()).status == 1);
}

TEST_CASE("lessons counts the sequences that are missed and those that are found") {
  const Sandbox box;
  const std::string check = "e2e4 e7e5 g1f3 f7f6 f3e5 f6e5,d1h5,d1h5 g7g6 h5e5,";
  const std::string recapture = "e2e4 d7d5 e4d5,d8d5,d8d5 b1c3,0\n";
  box.write("labels.csv",
            "moves,best,line,missed\n" + check + "1\n" + check + "1\n" + check + "0\n" + recapture + recapture);
  const auto rows = lines_of(output_of(box, "blindspot lessons labels.csv"));
  REQUIRE(rows.size() == 5);
  CHECK(rows[1] ==
        "missed,Qh5+ g6,2,0.667,3,move and reply,rnbqkbnr/pppp2pp/8/4p3/4P3/8/PPPP1PPP/RNBQKB1R w KQkq - 0 4");
  CHECK(rows[2].starts_with("missed,Qh5+ Qxe5+,2,0.667,"));
  CHECK(rows[3].starts_with("found,exd5 Qxd5,2,0.000,"));
}

TEST_CASE("cluster names its clusters, scores a player, and draws a tree in which names stay text") {
  const Sandbox box;
  box.write(
      "in.pgn",
      "[White \"<me>\"][Black \"x\"]\n1. Nf3 d5 2. d4 1-0\n\n[White \"<me>\"][Black \"x\"]\n1. d4 d5 2. Nf3 1/2-1/2\n\n"
      "[White \"x\"][Black \"<me>\"]\n1. e4 c5 2. c3 1-0\n\n[White \"y\"][Black \"x\"]\n*\n");
  const Ran ran =
      box.run("blindspot cluster in.pgn --player '<me>' --clusters 2 --method complete --dendrogram tree.svg");
  CHECK(ran.out ==
        "index,cluster,name\n"
        "1,1,As White: Queen's Pawn Game: Zukertort Variation (1. Nf3 d5 2. d4)\n"
        "2,1,As White: Queen's Pawn Game: Zukertort Variation (1. Nf3 d5 2. d4)\n"
        "3,2,As Black: Sicilian Defense: Alapin Variation (1. e4 c5 2. c3)\n");
  CHECK_HAS(ran.err, "games: 2; score: 1.5 of 2 (75%)");
  CHECK_HAS(output_of(box, "blindspot cluster in.pgn --clusters 1"), " and others\n");
  CHECK_HAS(box.read("tree.svg"), "(game 3, x - &lt;me&gt;)");
  CHECK(lines_of(output_of(box, "blindspot cluster in.pgn --clusters 9 --distance " +
                                    std::string(GENERATE("opening", "hamming", "counts", "moves"))))
            .size() == 5);
  CHECK_HAS(output_of(box, "blindspot evaluate cluster in.pgn --tag White"), "kmeans, opening        100.0");
}

}  // namespace blindspot
