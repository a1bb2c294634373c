#include <fmt/core.h>

#include <string>
#include <utility>

#include "core/analysis/dead_position.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

Json reviewed(const std::string& fen, const std::string& moves, const std::string& flags = "") {
  const Sandbox box;
  box.write("game.pgn", fmt::format("[FEN \"{}\"]\n{} *\n", fen, moves));
  return json_lines(output_of(box, "blindspot annotate game.pgn --format jsonl " + flags)).at(0);
}

}  // namespace

TEST_CASE("where no mate is possible, the score is 0 and nothing is marked") {
  const auto [fen, moves] =
      GENERATE(std::pair{"8/8/4k3/3p4/8/2N5/4K3/8 w - - 0 60", "60. Nxd5 Ke5 61. Ne3 Ke4"},
               std::pair{"8/8/4k3/8/2b5/8/4B1K1/8 b - - 0 60", "60... Bd5+ 61. Kg3 Bb3"},
               std::pair{"8/4k3/8/1p1p1p1p/1P1P1P1P/1P6/4K3/8 w - - 0 60", "60. Ke3 Ke6 61. Kd3"});
  const Json game = reviewed(fen, moves, GENERATE("", "--engine stockfish"));
  REQUIRE(game["moves"].size() >= 3);
  for (const Json& move : game["moves"]) {
    CHECK(move["eval"]["cp"] == 0);
    CHECK(move["judgement"].is_null());
    CHECK(move["only_move"] == false);
  }
}

TEST_CASE("pawns are not locked while a king can get at one, or one can move") {
  CHECK(analysis::is_dead(game_of("8/4k3/8/1p1p1p1p/1P1P1P1P/8/4K3/8 w").current()));
  CHECK_FALSE(analysis::is_dead(game_of("8/4k3/8/3p1p1p/3P1P1P/8/4K3/8 w").current()));
  CHECK_FALSE(analysis::is_dead(game_of("8/4k3/8/1p1p1p1p/1P1P1P1P/8/P3K3/8 w").current()));
  CHECK_FALSE(analysis::is_dead(game_of("8/8/4k3/8/8/2NN4/4K3/8 w").current()));
}

TEST_CASE("a repetition that nobody claims costs the weaker side no accuracy") {
  const Json game = reviewed("6k1/5pp1/7p/8/8/7P/5PP1/3Q2K1 w - - 0 1",
                             "1. Qd2 Kh7 2. Qd1 Kg8 3. Qd2 Kh7 4. Qd1 Kg8 5. Qd8+ Kh7 6. Qd5");
  CHECK(game["accuracy"]["black"].get<double>() > 95);
}

TEST_CASE("the default profile undoes the user's own depth, and a node limit holds for every search") {
  const Sandbox box;
  box.write(".config/blindspot/config.toml", "engine.depth = 5");
  box.write("game.pgn", "1. e4 e5 *");
  const std::string annotate = "blindspot annotate game.pgn --no-cache --engine " + box.fake_engine("");
  output_of(box, annotate + " --profile default");
  CHECK_HAS(box.read("fake.log"), "go depth 14");
  output_of(box, "rm fake.log; " + annotate + " --profile deep --nodes 1000");
  CHECK_HAS(box.read("fake.log"), "searchmoves");
  CHECK(box.run("grep '^go depth [0-9]*[02-9]\\b' fake.log | grep -v 'nodes 1000'").out.empty());
}

TEST_CASE("the engine works when our standard input is closed") {
  const Sandbox box;
  box.write("game.pgn", "1. e4 e5 *");
  CHECK_HAS(output_of(box, "blindspot annotate game.pgn --no-cache --depth 2 <&-"), "[%eval");
}

TEST_CASE("more jobs than the system allows threads for are fewer jobs") {
  const Sandbox box;
  std::string games;
  for (int game = 0; game < 150; ++game) games += "[Event \"t\"]\n1. e4 e5 *\n\n";
  box.write("games.pgn", games);
  // The limit does not bind root, and counts all of a user's threads.
  const Ran ran = box.run(R"sh(cp "$(command -v blindspot)" "$(command -v blindspot-fake-engine)" . && chmod a+rwx .
if [ "$(id -u)" = 0 ]; then as='setpriv --reuid 65533 --regid 65533 --clear-groups'; used=0
else used=$(cat /proc/[0-9]*/task/*/status 2>/dev/null | grep -c "^Uid:.$(id -u)\b"); fi
$as prlimit --nproc=$((used + 100)) ./blindspot label games.pgn --jobs 200 --depth 2 --no-cache --engine ./blindspot-fake-engine)sh");
  CHECK_HAS(ran.err, "of the 200 jobs");
  CHECK(ran.status == 0);
}

}  // namespace blindspot
