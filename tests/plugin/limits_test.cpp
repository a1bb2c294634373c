#include <string>

#include "tests/support/results.hpp"

namespace blindspot {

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
      "(echo '[Event \"long\"]'; yes 'Nf3 Nf6 Ng1 Ng8' | head -501; echo '* [Event \"good\"] 1. d4 *') > games.pgn");
  const Ran analysed = box.run("blindspot outcome games.pgn --no-engine");
  CHECK(analysed.status == 3);
  CHECK_HAS(analysed.err, "games.pgn:1: game 1 refused: it has more than 1,000 moves");
  CHECK(json_lines(analysed.out).size() == 1);
  CHECK(json_lines(box.run("blindspot convert games.pgn --format jsonl").out).at(0)["plies"] == 2004);
  CHECK(box.run("blindspot annotate games.pgn --strip").status == 0);

  const Ran rated = box.run(
      "(printf 'FEN,Solution\\n6k1/5ppp/8/8/8/8/8/R3K3 w,'; yes 'a1b1 g8h8 b1a1 h8g8' | head -250 | tr '\\n' ' '; "
      "echo a1a8) | blindspot puzzles rate - --no-engine");
  CHECK(rated.status == 3);
  CHECK_HAS(rated.err, "its line has more than 500 moves");
}

}  // namespace blindspot
