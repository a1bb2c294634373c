#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"

namespace blindspot {
namespace {

constexpr std::string_view kOtherGame = "1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 4. Qh5+ Ke7 5. a3 *\n";

/// Each game's moves, without what may differ between runs.
std::vector<Json> answers(const std::string& jsonl) {
  std::vector<Json> games;
  for (Json& game : json_lines(jsonl)) {
    for (Json& move : game["moves"]) move.erase("nodes");
    games.push_back(game["moves"]);
  }
  return games;
}

std::uint64_t nodes_in(const std::string& jsonl) {
  std::uint64_t nodes = 0;
  for (const Json& game : json_lines(jsonl)) {
    for (const Json& move : game["moves"]) nodes += move["nodes"].get<std::uint64_t>();
  }
  return nodes;
}

struct TwoGames {
  TwoGames() {
    box.write("a.pgn", std::string(kWorkedExamplePgn));
    box.write("b.pgn", std::string(kOtherGame));
  }
  Sandbox box;
};

}  // namespace

TEST_CASE_METHOD(TwoGames, "the answer does not depend on the jobs, the order or the cache") {
  const std::string annotate = "blindspot annotate --format jsonl --depth 11 ";
  const auto plain = answers(output_of(box, annotate + "a.pgn b.pgn --no-cache --jobs 1"));
  CHECK_FALSE(std::filesystem::exists(box.path(".cache")));
  output_of(box, "blindspot annotate a.pgn --exact --depth 12; blindspot annotate b.pgn --depth 9");
  CHECK(answers(output_of(box, annotate + "b.pgn a.pgn --jobs 3")) == std::vector{plain[1], plain[0]});
  const std::string cached = output_of(box, annotate + "a.pgn b.pgn");
  CHECK(answers(cached) == plain);
  CHECK(nodes_in(cached) == 0);
  CHECK_FALSE(has(output_of(box, "blindspot cache"), "searches: 0\n"));
  CHECK_HAS(output_of(box, "blindspot cache clear"), "searches: 0\n");
}

TEST_CASE_METHOD(TwoGames, "several runs share one new cache at once") {
  const Ran ran = box.run(
      "for n in 1 2 3 4; do blindspot annotate a.pgn b.pgn --depth 6 --jobs 1 --rating 1500 -o $n.pgn & done; wait");
  CHECK(ran.err.empty());
  CHECK_HAS(box.read("1.pgn"), "[%eval");
  for (const char* other : {"2.pgn", "3.pgn", "4.pgn"}) CHECK(box.read(other) == box.read("1.pgn"));
}

TEST_CASE_METHOD(TwoGames, "a run goes on without a cache that is damaged, unwritable or full") {
  const std::string annotate = "blindspot annotate a.pgn --depth 6";
  const std::string right = output_of(box, annotate + " --no-cache");
  const auto check_goes_on = [&](const std::string& command) {
    const Ran ran = box.run(command);
    CHECK(ran.status == 0);
    CHECK(ran.out == right);
    CHECK_HAS(ran.err, "going on without the cache");
  };
  check_goes_on("XDG_CACHE_HOME=/proc/nowhere " + annotate);
  check_goes_on("(ulimit -f 100; " + annotate + ") | cat");
  output_of(box, "rm -r .cache");
  box.write(".cache/blindspot/searches.sqlite", std::string(9000, 'x'));
  check_goes_on(annotate);
  CHECK(box.run("blindspot cache").status == 1);
  CHECK_HAS(output_of(box, "blindspot cache clear"), "searches: 0\n");
}

TEST_CASE_METHOD(TwoGames, "a killed run leaves no engine and no half-written file, and the next goes on from there") {
  const std::string signal = GENERATE("KILL", "TERM");
  box.fake_engine("hang d1h5 once");
  box.write("out.jsonl", "the old result");
  const std::string command =
      "blindspot annotate a.pgn b.pgn --engine ./fake --exact --depth 3 --jobs 1 --format jsonl -o out.jsonl";
  box.run(command + " & while [ ! -d fake.struck ]; do sleep 0.05; done; kill -" + signal + " $!; wait");
  CHECK(box.fake_engines_are_gone());
  CHECK(box.read("out.jsonl") == "the old result");
  CHECK_FALSE(has(box.run("ls -A").out, ".part"));

  output_of(box, command);
  const std::string resumed = box.read("out.jsonl");
  output_of(box, command + " --no-cache");
  CHECK(answers(resumed) == answers(box.read("out.jsonl")));
  CHECK(nodes_in(resumed) < nodes_in(box.read("out.jsonl")));
}

TEST_CASE_METHOD(TwoGames, "an engine that keeps failing on a position costs that game only") {
  box.fake_engine("crash d1h5");
  const Ran ran = box.run("blindspot annotate a.pgn b.pgn a.pgn --engine ./fake --depth 3 --format jsonl");
  CHECK(ran.status == 3);
  CHECK_HAS(ran.err, "b.pgn:1: game 2 refused: the engine died, twice");
  CHECK(json_lines(ran.out).size() == 2);
}

TEST_CASE_METHOD(TwoGames, "failures and wrong usage have their exit status and harm no file") {
  box.write("words.txt", "Dear diary\n");
  const auto [arguments, status, message] = GENERATE(table<std::string, int, std::string>({
      {"annotate a.pgn --engine nothing", 1, "sudo apt install stockfish"},
      {"annotate a.pgn --engine blindspot", 1, "is Blindspot itself"},
      {"annotate missing.pgn -o b.pgn", 1, "cannot read missing.pgn"},
      {"annotate a.pgn --model a.pgn", 1, "not a Blindspot model"},
      {"convert words.txt -o b.pgn", 1, "it is not PGN"},
      {"convert a.pgn --speed blitz -o b.pgn", 1, "b.pgn stays as it was"},
      {"convert a.pgn -o /dev/full", 1, "No space left"},
      {"convert a.pgn b.pgn -o ./b.pgn", 2, "is also an input"},
      {"annotate a.pgn --depth 0", 2, "--depth: \"0\" is not a whole number from 1 to 200"},
      {"annotate a.pgn --engine-option Hush=1", 2, "has no option \"Hush\""},
      {"annotate a.pgn --format csv", 2, "is not one of pgn, jsonl"},
      {"annotate", 2, "required"},
      {"a.pgn", 2, "choose one of: serve, annotate, "},
  }));
  const Ran ran = box.run("blindspot " + arguments);
  CHECK(ran.status == status);
  CHECK_HAS(ran.err, message);
  CHECK(box.read("b.pgn") == kOtherGame);
}

TEST_CASE_METHOD(TwoGames, "a flag overrides --config, which overrides a profile, the user's file and the defaults") {
  const auto depth = [&](const std::string& flags) {
    return json_lines(output_of(
        box, "blindspot annotate b.pgn --exact --format jsonl --engine ./fake " + flags))[0]["moves"][0]["depth"];
  };
  box.fake_engine("");
  CHECK(depth("") == 14);
  box.write(".config/blindspot/config.toml", "[engine]\ndepth = 5\n");
  box.write("own.toml", "\xEF\xBB\xBF[engine]\r\ndepth = 4\r\n[engine.options]\r\nhash = 64\r\n");
  CHECK(depth("") == 5);
  CHECK(depth("--profile quick") == 10);
  CHECK(depth("--profile deep --config own.toml") == 4);
  CHECK(depth("--depth 3 --config own.toml") == 3);
  CHECK(depth("--config - < own.toml") == 4);
  CHECK_HAS(box.read("fake.log"), "setoption name Hash value 64");

  box.write("own.toml", "[engine]\ndeep = 4\n");
  CHECK_HAS(box.run("blindspot label b.pgn --config own.toml").err,
            "own.toml:2: engine.deep: there is no such setting");
  box.write("own.toml", "[engine]\ndepth = \"4\"\n");
  CHECK_HAS(box.run("blindspot label b.pgn --config own.toml").err,
            "own.toml:2: engine.depth: it must be a whole number");
}

TEST_CASE_METHOD(TwoGames, "convert writes JSON Lines and EPD") {
  box.write("in.pgn", "[White \"</script>\\\"\"]\n1. e4 *");
  CHECK(
      output_of(box, "blindspot convert in.pgn --format jsonl") ==
      R"({"index":1,"tags":{"White":"</script>\""},"plies":1,"final_fen":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"})"
      "\n");
  CHECK(output_of(box, "blindspot convert in.pgn --format epd") ==
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - hmvc 0; fmvn 1; id \"game 1 ply 1\";\n");
  CHECK(lines_of(output_of(box, "blindspot convert b.pgn --format epd --every-position")).size() == 10);
}

TEST_CASE("other programs' PGN files read to their settled results") {
  const auto folder = real_data("formats");
  if (!folder) return;
  const Sandbox box;
  Json expected = Json::parse(std::ifstream(*folder / "expected.json"))["files"];
  const Json typed = Json::parse(std::ifstream(*folder / "typed/expected.json"));
  for (const auto& [file, results] : typed.items()) expected["typed/" + file]["results"] = results;
  int checked = 0;
  for (const auto& [file, entry] : expected.items()) {
    std::map<std::size_t, Json> games;
    for (const Json& game :
         json_lines(box.run("blindspot convert --format jsonl '" + (*folder / file).string() + "'").out))
      games[game["index"]] = game;
    for (std::size_t at = 0; at < entry["results"].size(); ++at) {
      const Json& result = entry["results"][at];
      if (!result.contains("fen")) continue;
      INFO(file << ", game " << at + 1);
      CHECK(games[at + 1]["final_fen"] == result["fen"]);
      CHECK(games[at + 1]["plies"] == result["plies"]);
      ++checked;
    }
  }
  CHECK(checked > 1000);
}

TEST_CASE("a closed pipe ends a run quietly, with no engine left") {
  const Sandbox box;
  box.fake_engine("crash a1a1");
  const Ran ran = box.run(
      "yes '[Event \"x\"][WhiteElo \"1500\"][BlackElo \"1500\"] 1. e4 *' 2>/dev/null | blindspot annotate - --engine "
      "./fake --depth 2 | head -1");
  CHECK(ran.out + ran.err == "[Event \"x\"]\n");
  CHECK(box.fake_engines_are_gone());
}

}  // namespace blindspot
