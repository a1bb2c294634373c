#include <fmt/core.h>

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
  CHECK(parts.err.find("2 refused") == parts.err.rfind("2 refused"));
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

TEST_CASE("input beyond the limits is refused, and the next game is read") {
  const Sandbox box;
  const auto [make, message] = GENERATE(table<std::string, std::string>({
      {R"sh(printf '[Event "%s"]\n1. e4 *\n' "$(head -c 70000 /dev/zero | tr '\0' x)")sh",
       "a tag is longer than 64 kB"},
      {R"(seq 1200 | sed 's/.*/[T& "x"]/'; echo '1. e4 *')", "more than 1000 tags"},
      {R"(echo '[Event "x"] 1. e4'; yes '{}' | head -1100000; echo '*')", "more than a million moves and notes"},
      {R"sh(echo '[Event "x"] 1. e4'; yes "{$(head -c 100000 /dev/zero | tr '\0' x)}" | head -700; echo '*')sh",
       "longer than 64 MB"},
      {R"(printf '[Event "x"] 1. e4'; head -c 200 /dev/zero | tr '\0' =; echo ' *')", "is not a glyph"},
  }));
  const Ran ran = box.run(
      "(" + make + "; printf '\\n[Event \"good\"]\\n1. d4 *\\n') 2>/dev/null | blindspot convert - --format jsonl");
  CHECK(ran.status == 3);
  CHECK_HAS(ran.err, message);
  REQUIRE(json_lines(ran.out).size() == 1);
  CHECK(json_lines(ran.out)[0]["index"] == 2);
}

TEST_CASE("a settings file with endless nesting is refused") {
  const Sandbox box;
  const Ran ran =
      box.run("(yes a. | head -200000 | tr -d '\\n'; echo 'a = 1') > deep.toml; blindspot label - --config deep.toml");
  CHECK(ran.status == 2);
  CHECK_HAS(ran.err, "deep.toml:1: a settings file may have 1 MB, and 4 kB in a line");
}

TEST_CASE("a game or solution too long to analyse is refused, and can still be converted") {
  const Sandbox box;
  box.run(
      "(echo '[Event \"long\"]'; yes 'Nf3 Nf6 Ng1 Ng8' | head -1251; echo '* [Event \"good\"] 1. d4 *') > games.pgn");
  const Ran analysed = box.run("blindspot outcome games.pgn --no-engine");
  CHECK(analysed.status == 3);
  CHECK_HAS(analysed.err, "games.pgn:1: game 1 refused: it has more than 2,500 moves");
  CHECK(json_lines(analysed.out).size() == 1);
  CHECK(json_lines(box.run("blindspot convert games.pgn --format jsonl").out).at(0)["plies"] == 5004);
  CHECK(box.run("blindspot annotate games.pgn --strip").status == 0);

  const Ran rated = box.run(
      "(printf 'FEN,Solution\\n6k1/5ppp/8/8/8/8/8/R3K3 w,'; yes 'a1b1 g8h8 b1a1 h8g8' | head -250 | tr '\\n' ' '; "
      "echo a1a8) | blindspot puzzles rate - --no-engine");
  CHECK(rated.status == 3);
  CHECK_HAS(rated.err, "its line has more than 500 moves");
}

TEST_CASE("a closed pipe ends a run quietly, with no engine left") {
  const Sandbox box;
  box.fake_engine("crash a1a1");
  const Ran ran = box.run(
      "yes '[Event \"x\"][WhiteElo \"1500\"][BlackElo \"1500\"] 1. e4 *' 2>/dev/null | blindspot annotate - --engine "
      "./fake --depth 2 | head -1");
  CHECK(ran.out + ran.err == "[Event \"x\"]\n");
  for (const std::string& process : lines_of(box.read("fake.pids"))) CHECK(process_is_gone(std::stoi(process)));
}

TEST_CASE("the shell completes commands, flags and choices, and the manual names every command") {
  const Sandbox box;
  box.write("try",
            "source <(blindspot help bash); COMP_WORDS=(blindspot \"$@\"); COMP_CWORD=$#; _blindspot x \"${!#}\"; echo "
            "${COMPREPLY[*]}");
  CHECK(output_of(box,
                  "bash try puz; bash try puzzles m; bash try puzzles mine a.pgn --ver; bash try rank --method a; bash "
                  "try rank new") == "puzzles\nmine\n--verify-depth\narp\n\n");
  CHECK_HAS(output_of(box, "blindspot help man"), ".SS \\&blindspot puzzles audit\n");
}

}  // namespace blindspot
