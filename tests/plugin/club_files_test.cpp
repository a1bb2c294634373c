#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

Ran convert(const std::string& pgn, const std::string& flags = "") {
  const Sandbox box;
  box.write("in.pgn", pgn);
  return box.run("blindspot convert in.pgn " + flags);
}

/// On one line.
std::string movetext(const Ran& ran) {
  return join(words(ran.out.substr(std::min(ran.out.find("\n\n"), ran.out.size()))), " ");
}

std::string tagged(const std::string& tag, const std::string& value) {
  return fmt::format("[{} \"{}\"]\n\n1. e4 *\n\n", tag, value);
}

std::string indices(const Ran& ran) {
  std::string text;
  for (const Json& game : json_lines(ran.out)) text += game["index"].dump();
  return text;
}

}  // namespace

TEST_CASE("a code page is read when it is named, and a message names the flag otherwise") {
  const std::string pgn = tagged("White", "\xC8\xE2\xE0\xED\xEE\xE2, \xCF\xB8\xF2\xF0");
  const Ran named = convert(pgn, "--encoding windows-1251 --player 'иванов, пётр'");
  CHECK_HAS(named.out, "[White \"Иванов, Пётр\"]");
  CHECK(named.err.empty());
  const Ran plain = convert(pgn + pgn);
  CHECK(lines_of(plain.err).size() == 1);
  CHECK_HAS(plain.err, "--encoding");
  CHECK(convert(pgn, "--encoding klingon").status == 2);
}

TEST_CASE("time controls are read as people write them") {
  const auto [control, speed] = GENERATE(table<std::string, std::string>({{"60 mins", "classical"},
                                                                          {"90+30", "classical"},
                                                                          {"15+10", "rapid"},
                                                                          {"3+2", "blitz"},
                                                                          {"90 min + 30 sec", "classical"},
                                                                          {"10'+5\\\"", "rapid"},
                                                                          {"*180", "blitz"},
                                                                          {"1h30", "classical"},
                                                                          {"600+5", "rapid"},
                                                                          {"40/7200:3600", "classical"}}));
  INFO(control);
  CHECK(indices(convert(tagged("TimeControl", control), "--format jsonl --speed " + speed)) == "1");
}

TEST_CASE("a site's time control is in seconds") {
  CHECK(indices(convert("[Site \"https://lichess.org/abcdefgh\"]\n" + tagged("TimeControl", "60+0"),
                        "--format jsonl --speed bullet")) == "1");
}

TEST_CASE("dates are read as people write them, and what a filter cannot read is counted") {
  std::string pgn;
  for (const char* date :
       {"21.06.2025", "June 21, 2025", "21 Jun 2025", "2025-6-21", "13/01/2025", "02/04/2025", "soon"})
    pgn += tagged("Date", date);
  const Ran ran = convert(pgn, "--format jsonl --since 2025-03-01");
  CHECK(indices(ran) == "1234");
  CHECK_HAS(ran.err, "02/04/2025");
  CHECK_HAS(ran.err, "soon");
  CHECK(indices(convert(pgn, "--format jsonl --until 2025-01")) == "5");
  CHECK_HAS(convert(tagged("TimeControl", "a while") + tagged("TimeControl", "300"), "--speed blitz").err, "1 game");
}

TEST_CASE("the newest of one day's games is told by its time") {
  const std::string day = "[Date \"2025.01.02\"]\n";
  CHECK(indices(convert(day + tagged("EndTime", "18:30:00 PST") + day + tagged("EndTime", "9:05:00 PST"),
                        "--format jsonl --last 1")) == "1");
}

TEST_CASE("games are chosen by colour, opponent, result and opening") {
  const std::string pgn =
      "[White \"Me\"]\n[Black \"A\"]\n\n1. e4 c5 1-0\n\n[White \"B\"]\n[Black \"Me\"]\n\n1. e4 e6 1-0\n\n"
      "[White \"A\"]\n[Black \"Me\"]\n\n1. Nf3 c5 2. e4 d6 1/2-1/2\n";
  const auto chosen = [&](const std::string& flags) {
    return indices(convert(pgn, "--format jsonl --player me " + flags));
  };
  CHECK(chosen("--colour black") == "23");
  CHECK(chosen("--opponent a") == "13");
  CHECK(chosen("--result loss,draw") == "23");
  CHECK(chosen("--opening sicilian") == "13");
  CHECK(chosen("--opening C00-C19") == "2");
}

TEST_CASE("a rating with a remark is on the scale that it names") {
  const Sandbox box;
  box.write("in.pgn", "[WhiteElo \"900 (FIDE)\"]\n[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n\n1. Ra2 *");
  CHECK_HAS(output_of(box, "blindspot annotate in.pgn --format jsonl"), "players rated 900 FIDE");
}

TEST_CASE("moves are read as clubs type them") {
  const auto [typed, standard] = GENERATE(table<std::string, std::string>({
      {"1.e4 e5 2.nf3 nc6 3.bb5 a6 4.bxc6 bxc6", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 bxc6 *"},
      {"1.e4 e5 2.Hf3 Hc6 3.Fc4 Fc5 4.0-0 Hf6 5.Be1", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. Re1 *"},
      {"1.e4 e5 2.Кf3 Кc6 3.Сc4 Фe7 4.Крe2", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Qe7 4. Ke2 *"},
      {"1.e4 e5 2.Sf3 Sc6 3.Gc4 He7", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Qe7 *"},
      {"1.d4 ; a } brace\n d5", "1. d4 { a ｝ brace } 1... d5 *"},
      {"1.d4 d5 2.h4N c5∞", "1. d4 d5 2. h4 $146 2... c5 $13 *"},
      {"1.e4 e5 2.Nf3 Nf6 3.Bc4 Bc5 4. OO 00", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O O-O *"},
      {"[Event\n\"x\"]\n1. e4! e5", "1. e4 $1 1... e5 *"},
  }));
  const Ran ran = convert(typed);
  INFO(ran.err);
  CHECK(movetext(ran) == standard);
}

TEST_CASE("an electronic board's result signal is left out, with a message") {
  const Ran ran = convert("[FEN \"8/5p2/3k2p1/8/8/4K1P1/5P2/R7 w - - 0 50\"]\n\n50. Ra6+ Kd5 51. Ke4 1-0");
  CHECK(ran.status == 0);
  CHECK(movetext(ran) == "50. Ra6+ Kd5 1-0");
  CHECK_HAS(ran.err, "51. Ke4");
}

TEST_CASE("a puzzle that begins with the opponent's move is named, and read with the flag") {
  const Sandbox box;
  box.write("in.pgn", "[FEN \"3r2k1/5ppp/8/8/3N4/8/5PPP/4R1K1 b - - 0 1\"]\n\n1... Rxd4 2. Re8# *");
  CHECK_HAS(box.run("blindspot puzzles rate in.pgn --no-engine").err, "--first-move opponent");
  CHECK_HAS(output_of(box, "blindspot puzzles rate in.pgn --no-engine --first-move opponent"), "mateIn1");
}

TEST_CASE("what is written is PGN's export format, and pgn-extract has no complaint") {
  const Sandbox box;
  box.write("in.pgn",
            "[White \"a\"]\n[White \"b\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 0-1\n\n"
            "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w KQkq –\"]\n\n1. e4 ½-½\n");
  const std::string pgn = output_of(box, "blindspot convert in.pgn");
  CHECK(
      pgn.starts_with("[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"b\"]\n[Black "
                      "\"?\"]\n[Result \"0-1\"]\n\n"));
  CHECK_HAS(pgn, "[Result \"1/2-1/2\"]\n[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n");

  const std::string games = source_path("tests/support/club_games.pgn").string();
  const std::string flags = GENERATE("", "--lesson");
  output_of(box, fmt::format("blindspot annotate in.pgn '{}' --first 5 --depth 8 -o out.pgn {}", games, flags));
  for (const std::string& line : lines_of(box.read("out.pgn"))) CHECK(line.size() < 80);
  CHECK(box.run("pgn-extract -s out.pgn").err.empty());
}

TEST_CASE("compressed files keep every whole game, and other packings get advice") {
  const Sandbox box;
  box.write("three.pgn", "1. e4 1-0\n\n1. d4 0-1\n\n1. c4 *\n");
  const auto read = [&](const std::string& make) {
    return box.run("(" + make + ") >in.bin; blindspot convert in.bin --format jsonl");
  };
  const Ran cut = read("gzip -c three.pgn | head -c -4");
  CHECK(indices(cut) == "123");
  CHECK(cut.status == 3);
  const Ran padded = read("gzip -c three.pgn; head -c 512 /dev/zero");
  CHECK(indices(padded) == "123");
  CHECK(padded.status == 0);
  // One raw block in a frame that declares a window of 2 GB, as `zstd --long=31` does.
  CHECK(indices(read("printf '\\50\\265\\57\\375\\0\\250\\101\\0\\0001. e4 *\\n'")) == "1");
  CHECK_HAS(read("printf '\\375\\67zXZ\\0\\0\\4'").err, "xz");
}

TEST_CASE("a stray quote in a CSV costs its own row only") {
  const Sandbox box;
  std::string csv = "moves,rating,best\ne2e4,1500,e7e5\n\"e2e4,1500,e7e5\n";
  for (int row = 0; row < 120; ++row) csv += "d2d4,1500,d7d5\n";
  box.write("in.csv", csv);
  const Ran ran = box.run("blindspot predict in.csv --no-engine");
  const auto rows = lines_of(ran.out);
  REQUIRE(rows.size() == 122);
  CHECK(rows[2].starts_with("3,"));
  CHECK(rows.back().starts_with("122,"));
  CHECK_HAS(ran.err, "in.csv:3:");
}

TEST_CASE("EPD's bm is a set, and its strings may hold quotes") {
  const Sandbox box;
  const std::string position = "2r3k1/5ppp/8/3q4/4P3/8/5PPP/3R2K1 w - - ";
  box.write("in.epd", position + "bm Rxd5 exd5; id \"say \\\"hi\\\"\";\n" + position + "bm exd5 Qh9;\n");
  const Ran ran = box.run("blindspot puzzles rate in.epd --depth 8");
  CHECK_HAS(ran.out, "\"say \"\"hi\"\"\"");
  CHECK_HAS(ran.out, ",e4d5");
  CHECK_FALSE(has(ran.out, "unsound"));
  CHECK_HAS(ran.err, "Qh9");
}

TEST_CASE("ChessBase's evaluations are centipawns, and its elapsed times give a clock") {
  const Sandbox box;
  box.write(
      "in.pgn",
      "[TimeControl \"600+0\"]\n\n1. e4 {[%eval 25,16] [%emt 0:00:05]} e5 {[%emt 0:00:10]} 2. Bc4 {[%emt 0:00:05]} "
      "Nc6 {[%emt 0:00:50]} 3. Qh5 {[%emt 0:00:20]} Nf6 {[%emt 0:00:03]} 4. Qxf7#");
  const Json move = json_lines(output_of(box, "blindspot annotate in.pgn --depth 8 --format jsonl")).at(0)["moves"][5];
  CHECK(move["seconds"] == 3);
  CHECK(move["clock"] == 537);
}

TEST_CASE("an output's name chooses its format, or is refused") {
  const Sandbox box;
  box.write("in.pgn", "1. e4 *");
  output_of(box, "blindspot annotate in.pgn --depth 2 -o OUT.JSONL");
  CHECK(box.read("OUT.JSONL").starts_with("{\"index\":1"));
  for (const std::string name : {"out.json", "out.pgn.zst"})
    CHECK(box.run("blindspot annotate in.pgn -o " + name).status == 2);
}

TEST_CASE("a cache path may begin with a tilde") {
  const Sandbox box;
  box.write("in.pgn", "1. e4 *");
  box.write("own.toml", "cache.path = \"~/c.sqlite\"");
  output_of(box,
            "HOME=$PWD blindspot annotate in.pgn --depth 2 --config own.toml && test -s c.sqlite && test ! -e '~'");
}

TEST_CASE("a closed comment beyond the limit is refused for its length") {
  const Ran ran =
      convert("1. e4 {" + join(std::vector<std::string>(17'000, std::string(1'000, 'x')), "\n") + "} *\n\n1. d4 *\n");
  CHECK_HAS(ran.err, "16 MB");
  CHECK_FALSE(has(ran.err, "never closed"));
}

TEST_CASE("Slurm: convert runs in every task, in several arrays, and each node has its own cache") {
  const Sandbox box;
  box.write("in.pgn", "1. e4 *\n\n1. d4 *\n\n1. c4 *\n");
  box.write("own.toml", "cache.path = \"shared.sqlite\"");
  box.script("scontrol", "echo 'MaxArraySize = 3'");
  box.script("squeue", "true");
  // It runs the job at once.
  box.script("sbatch", R"(tasks=1
while [ "${1#--}" != "$1" ]; do
  [ "$1" != --array ] || tasks=$(echo "$2" | tr , ' ')
  [ "$1" = --parsable ] || shift
  shift
done
for task in $tasks; do SLURMD_NODENAME=n1 SLURM_ARRAY_TASK_ID=$task bash "$@" >&2; done
echo 7)");
  const std::string submit = fmt::format("PATH=$PWD:$PATH BLINDSPOT_NODE_FOLDER=$PWD/node '{}' ",
                                         source_path("configs/slurm/submit.sh").string());
  output_of(box, submit + "3 all.epd convert in.pgn");
  CHECK(box.read("all.epd") == output_of(box, "blindspot convert in.pgn --format epd"));
  output_of(box, submit + "2 all.csv label in.pgn --depth 2 --config own.toml");
  output_of(box, "test -s all.csv && test ! -e shared.sqlite && test -s node/*-n1/blindspot/searches.sqlite");
}

}  // namespace blindspot
