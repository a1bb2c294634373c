#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "tests/support/results.hpp"

namespace blindspot {

TEST_CASE("merged shards equal a single run") {
  const Sandbox box;
  const std::string fools = "[Event \"x\"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
  box.write("in.pgn", fools + "1. e4 e4 *\n\n" + fools + "1. d4 Nf6 2. Bh6 gxh6 *\n\n" + fools);
  box.write("in.csv", "fen,moves,rating,best\n,e2e4,1500,e7e5\n,e2e5,1500,e7e5\n,d2d4,900,d7d5\n,c2c4,2000,e7e5\n");
  const std::string command =
      GENERATE("annotate in.pgn --depth 4", "label in.pgn --depth 4", "convert in.pgn --format epd --first 4",
               "outcome in.pgn --no-engine", "predict in.csv --no-engine", "puzzles rate in.csv --no-engine",
               "puzzles mine in.pgn --depth 4 --verify-depth 4");
  INFO(command);
  const Ran whole = box.run("blindspot " + command);
  const Ran parts = box.run(fmt::format("for i in 3 1 2; do blindspot {} --shard $i/3 -o part-$i; done", command));
  const auto refusals = [](const Ran& ran) {
    const auto lines = lines_of(ran.err);
    return std::count_if(lines.begin(), lines.end(), [](const std::string& line) { return has(line, " refused: "); });
  };
  CHECK(refusals(parts) == refusals(whole));
  CHECK((refusals(whole) > 0) == (whole.status == 3));
  const Ran merged = box.run("blindspot merge part-*");
  CHECK(merged.out == whole.out);
  CHECK(merged.status == 3);
  CHECK(lines_of(whole.out).size() > 1);
}

TEST_CASE("a merge notices missing, repeated, foreign and changed shards") {
  const Sandbox box;
  box.write("in.pgn", "1. e4 *\n\n1. d4 *\n\n1. c4 *\n");
  output_of(box,
            "for i in 1 2 3; do blindspot convert in.pgn --shard $i/3 -o $i; done; blindspot convert in.pgn --shard "
            "3/3 --format epd -o other;"
            "sed s/c4/c3/ 3 >changed; cp 3.shard changed.shard; head -2 3.shard >cut.shard; cp 3 cut; echo old >out;"
            "sed s/c4/c3/ in.pgn >edited.pgn; blindspot convert edited.pgn --shard 3/3 -o edited;"
            "echo old >5; blindspot convert in.pgn --shard 5/5 -o 5");
  const auto [files, message] =
      GENERATE(table<std::string, std::string>({{"2", "of the 3 shards, these are missing: 1, 3"},
                                                {"1 2 2 3", "shard 2/3 is given twice"},
                                                {"1 2 other", "are from different commands"},
                                                {"1 2 edited", "are from different commands"},
                                                {"1 2 changed", "changed does not match"},
                                                {"1 2 cut", "cut does not match"},
                                                {"1 2 in.pgn", "that shard is not done"}}));
  const Ran ran = box.run("blindspot merge -o out " + files);
  CHECK(ran.status == 1);
  CHECK_HAS(ran.err, message);
  CHECK(box.read("out") == "old\n");
  CHECK(box.run("blindspot convert in.pgn --shard 4/3").status == 2);
}

}  // namespace blindspot
