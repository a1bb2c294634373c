#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {

// What users stored with a release must open in every later one. Each release wrote its folder of tests/released. The
// values that the models must give are those that 0.2.0 gave. hosts/check_released.py opens what the app stored.

namespace {

struct Released {
  explicit Released(const std::string& version) {
    output_of(box, fmt::format("cp -r '{0}/{1}/.' '{0}/labels.csv' '{0}/puzzles.csv' .",
                               source_path("tests/released").string(), version));
  }

  /// Of a command's CSV, without the header.
  std::vector<std::string> column(const std::string& command, const std::string& name) const {
    const auto rows = lines_of(output_of(box, "blindspot " + command));
    const auto names = split(rows.at(0), ',');
    const auto at = std::find(names.begin(), names.end(), name) - names.begin();
    std::vector<std::string> cells;
    for (std::size_t row = 1; row < rows.size(); ++row) cells.emplace_back(split(rows[row], ',').at(at));
    return cells;
  }

  /// The first numbers of such a column are these.
  void check_column(const std::string& command, const std::string& name, const std::vector<double>& expected,
                    double margin = 1e-4) const {
    INFO(command);
    const auto cells = column(command, name);
    for (std::size_t row = 0; row < expected.size(); ++row)
      CHECK(parse_number<double>(cells.at(row)).value() == Approx(expected[row]).margin(margin));
  }

  /// Before Bd3, Bxd3 and Qxd3 in the game of 0.1.0.
  void check_mistake_chances(const std::string& models, const std::vector<double>& expected) const {
    const Json game = Json::parse(
        output_of(box, fmt::format("blindspot annotate '{}' --engine stockfish --exact --depth 8 --format jsonl {}",
                                   source_path("tests/released/0.1.0/game.pgn").string(), models)));
    for (std::size_t at = 0; at < expected.size(); ++at)
      CHECK(game["moves"][10 + at]["p_mistake"].get<double>() == Approx(expected[at]).margin(1e-3));
  }

  bool has_stockfish_15() const { return has(box.run("echo uci | stockfish").out, "id name Stockfish 15.1\n"); }

  Sandbox box;
};

struct FirstRelease : Released {
  FirstRelease() : Released("0.1.0") {}
  const std::string policy = " --model models/policy.model";
};

struct SecondRelease : Released {
  SecondRelease() : Released("0.2.0") {}
  const std::string policy = " --model models/policy.model --model models/lookahead.model";
};

}  // namespace

TEST_CASE_METHOD(FirstRelease, "released in 0.1.0: the settings are read, and the cache answers every search") {
  // The cache knows the engine by its name and by the script in front of it.
  CHECK_HAS(box.run("echo uci | ./engine").out, "id name Stockfish 15.1\n");
  const auto games = json_lines(output_of(box, "blindspot annotate game.pgn --config settings.toml --format jsonl"));
  REQUIRE(games.at(0)["moves"].size() > 5);
  for (const Json& move : games[0]["moves"]) {
    CHECK(move["depth"] == 9);
    CHECK(move["nodes"] == 0);
  }
  CHECK(games[0]["moves"][0]["lines"].size() == 3);
}

TEST_CASE_METHOD(FirstRelease, "released in 0.1.0: our notes are still known as ours") {
  REQUIRE(has(box.read("annotated.pgn"), "[%bs"));
  CHECK(output_of(box, "blindspot annotate --strip annotated.pgn") == output_of(box, "blindspot convert game.pgn"));
}

TEST_CASE_METHOD(FirstRelease, "released in 0.1.0: shards merge") {
  CHECK(output_of(box, "blindspot merge part-1.epd part-2.epd") == box.read("whole.epd"));
}

TEST_CASE_METHOD(FirstRelease, "released in 0.1.0: the models of games give the same chances") {
  const std::map<std::string, std::vector<double>> miss_chances{
      {"miss", {0.90091, 0.00359, 0.37905, 0.91560}},        {"miss-network", {0.64238, 0.20861, 0.74490, 0.75369}},
      {"miss-forest", {0.55694, 0.32520, 0.65916, 0.56669}}, {"miss-bayes", {0.59430, 0.32050, 0.63731, 0.68978}},
      {"miss-svm", {0.73898, 0.16600, 0.73878, 0.76711}},    {"miss-trees", {0.69990, 0.19094, 0.76443, 0.77694}}};
  for (const auto& [model, chances] : miss_chances)
    check_column(fmt::format("predict labels.csv --no-engine{} --model models/{}.model", policy, model), "p_miss",
                 chances);

  const Json outcome =
      Json::parse(output_of(box, "blindspot outcome game.pgn --no-engine --model models/outcome.model" + policy));
  CHECK(outcome["white"][0].get<double>() == Approx(0.508986).margin(1e-4));
  CHECK(outcome["black"][11].get<double>() == Approx(0.509581).margin(1e-4));
  CHECK(outcome["draw"][12].get<double>() == Approx(0.06551).margin(1e-4));

  const std::string games = source_path("tests/support/club_games.pgn").string();
  for (const auto& [kind, accuracy] : {std::pair("result", "0.583"), std::pair("winner", "0.651")})
    CHECK_HAS(
        output_of(box, fmt::format("blindspot evaluate {0} '{1}' --no-engine --model models/{0}.model", kind, games)),
        fmt::format("the model              {} ", accuracy));
}

TEST_CASE_METHOD(FirstRelease, "released in 0.1.0: the models of puzzles give the same answers") {
  const std::string rate = "puzzles rate puzzles.csv --no-engine --model models/";
  // They read the built-in policy, whose weights may change. The built-in rating of the third puzzle is 120 lower.
  check_column(rate + "rating.model", "PredictedRating", {1989, 1513, 1483, 2401, 1332, 1997}, 60);
  CHECK_HAS(box.run("blindspot " + rate + "rating.model").err, "rating.model was fitted on another policy");
  CHECK(join(column(rate + "difficulty.model", "Difficulty"), " ") == "difficult easy easy easy difficult difficult");
  const auto themes = column(rate + "themes.model", "PredictedThemes");
  CHECK(themes.at(0) == "crushing hangingPiece long middlegame");
  CHECK(themes.at(4) == "crushing endgame long pawnEndgame");
}

TEST_CASE("released: the models of mistakes give the same chances, with Stockfish 15.1") {
  const FirstRelease first;
  REQUIRE(first.has_stockfish_15());
  first.check_mistake_chances(first.policy + " --model models/mistakes.model", {0.1307, 0.3575, 0.0229});
  const SecondRelease second;
  second.check_mistake_chances(second.policy + " --model models/mistakes.model", {0.1483, 0.6692, 0.0021});
}

TEST_CASE_METHOD(SecondRelease, "released in 0.2.0: the models of the crowd and of one person give the same chances") {
  const std::string models = policy + " --model models/miss.model";
  check_column("predict labels.csv --no-engine" + models, "p_miss", {0.77403, 0.00116, 0.45149, 0.75298});
  check_column("rating game.pgn --player 'Müller, Jo' --model models/strength.model" + policy, "rating", {1623}, 1);

  box.write("in.csv", "moves,rating,best\n,1436,d2d4\nd2d4 d7d5,1436,c2c4\ne2e4,1436,e7e6\n");
  check_column("predict in.csv --no-engine" + models, "p_miss", {0.60604, 0.55080, 0.76270});
  const std::string as_person = "predict in.csv --no-engine --model models/player.model" + models;
  check_column(as_person, "p_miss", {0.65499, 0.41775, 0.73457});
  CHECK_FALSE(has(box.run("blindspot " + as_person).err, "player.model"));
}

TEST_CASE_METHOD(SecondRelease, "released in 0.2.0: our notes are replaced, and the user's stay") {
  REQUIRE(has(box.read("annotated.pgn"), "Mistake. Nf3 misses Nxb5, which wins a pawn."));
  const std::string own = output_of(box, "blindspot convert game.pgn");
  for (const char* note : {"“zäh”", "2. c4 $1", "[%cal Gc3b5]", "is the book", "3... a6"}) CHECK_HAS(own, note);
  CHECK(output_of(box, "blindspot annotate --strip annotated.pgn") == own);
  CHECK(output_of(box, "blindspot annotate annotated.pgn --depth 6") ==
        output_of(box, "blindspot annotate game.pgn --depth 6"));
}

}  // namespace blindspot
