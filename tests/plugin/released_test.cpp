#include <fmt/core.h>

#include <cstddef>
#include <string>

#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {

// What users stored with version 0.1.0 must open in every later one. That version wrote the files of tests/released.

namespace {

struct Released {
  Released() {
    output_of(
        box,
        fmt::format(
            "cp -r '{0}/0.1.0/.' . && cp '{0}/../golden/puzzles.csv' . && cp '{0}/../golden/expected/labels.csv' .",
            source_path("tests/released").string()));
  }

  Sandbox box;
};

}  // namespace

TEST_CASE_METHOD(Released, "released: the settings are read, and the cache answers every search") {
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

TEST_CASE_METHOD(Released, "released: our notes are still known as ours") {
  REQUIRE(has(box.read("annotated.pgn"), "[%bs"));
  CHECK(output_of(box, "blindspot annotate --strip annotated.pgn") == output_of(box, "blindspot convert game.pgn"));
}

TEST_CASE_METHOD(Released, "released: shards merge") {
  CHECK(output_of(box, "blindspot merge part-1.epd part-2.epd") == box.read("whole.epd"));
}

TEST_CASE_METHOD(Released, "released: a model of each kind gives answers") {
  const std::size_t rows = lines_of(box.read("labels.csv")).size();
  for (const char* model :
       {"policy", "miss", "mistakes", "miss-network", "miss-forest", "miss-bayes", "miss-svm", "miss-trees"}) {
    INFO(model);
    const auto lines = lines_of(
        output_of(box, fmt::format("blindspot predict labels.csv --no-engine --model models/{}.model", model)));
    REQUIRE(lines.size() == rows);
    CHECK(parse_number<double>(split(lines[1], ',')[1]).value() == Approx(0.5).margin(0.5));
  }
  for (const char* model : {"rating", "themes", "difficulty"}) {
    const auto rated =
        output_of(box, fmt::format("blindspot puzzles rate puzzles.csv --no-engine --model models/{}.model", model));
    CHECK(lines_of(rated).size() == lines_of(box.read("puzzles.csv")).size());
  }
  CHECK(json_lines(output_of(box, "blindspot outcome game.pgn --no-engine --model models/outcome.model"))
            .at(0)["draw"]
            .size() > 5);
  const std::string games = source_path("tests/support/club_games.pgn");
  for (const char* kind : {"result", "winner"})
    CHECK_HAS(
        output_of(box, fmt::format("blindspot evaluate {0} '{1}' --no-engine --model models/{0}.model", kind, games)),
        "the model");
}

}  // namespace blindspot
