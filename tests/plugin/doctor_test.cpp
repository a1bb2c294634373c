#include <filesystem>
#include <string>

#include "core/base/dispatch.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {

TEST_CASE("doctor names the engine and the folders, and makes none of them") {
  const Sandbox box;
  const std::string text = output_of(box, "blindspot doctor --engine stockfish");
  CHECK_HAS(text, "Engine     Stockfish 1");
  CHECK_HAS(text, "thousand nodes a second");
  CHECK_HAS(text, box.path(".local/share/blindspot (not there yet)").string());
  CHECK_HAS(text, "Everything works.");
  CHECK_FALSE(std::filesystem::exists(box.path(".cache")));
}

TEST_CASE("doctor says what the engine was built for, in the words of each version") {
  const auto [answer, expected] = GENERATE(table<std::string, std::string>(
      {{"Compilation settings include:  64bit SSE2", "SSE2"},
       {"Compilation settings include:  64bit AVX512 BMI2 AVX2 SSE41 SSSE3 SSE2 POPCNT", "AVX-512"},
       {"Compilation architecture : x86-64-bmi2\nCompilation settings : 64bit BMI2 AVX2 SSE2", "AVX2 (x86-64-bmi2)"},
       {"Compilation architecture : x86-64-avxvnni\nCompilation settings : 64bit VNNI AVX2 SSE2",
        "AVX2 with VNNI (x86-64-avxvnni)"},
       {"Compilation architecture : x86-64-vnni256\nCompilation settings : 64bit VNNI BMI2 AVX2 SSE2",
        "AVX-512 with VNNI (x86-64-vnni256)"}}));
  const Sandbox box;
  box.write("answer", answer + '\n');
  box.script("engine", R"(blindspot-fake-engine | while read -r line; do
    case $line in "id name"*) echo id name Stockfish 17 ;; readyok) cat answer && echo readyok ;; *) echo "$line" ;; esac
  done)");
  CHECK_HAS(output_of(box, "blindspot doctor --engine ./engine"), "Stockfish 17, built for " + expected + '\n');
}

TEST_CASE("doctor tells every fault at once, each with its remedy") {
  const Sandbox box;
  box.write(".local", "a file in place of a folder");
  box.write(".cache/blindspot/searches.sqlite", std::string(5000, 'x'));
  const Ran ran = box.run("blindspot doctor --engine missing");
  CHECK(ran.status == 1);
  CHECK_HAS(ran.out, "there is no program missing");
  CHECK_HAS(ran.out, "blindspot cache clear");
  CHECK_HAS(ran.out, "serve --data");

  box.write(".config/blindspot/config.toml", "engine.depth = 'deep'");
  CHECK_HAS(box.run("blindspot doctor").out, "config.toml:1");
}

TEST_CASE("an engine beside the program is found, and the one for AVX2 if the processor has that") {
  const Sandbox box;
  output_of(box, "cp \"$(command -v blindspot)\" . && ln -s \"$(command -v stockfish)\" .");
  CHECK_HAS(output_of(box, "./blindspot doctor"), box.path("stockfish\n").string());
  CHECK_HAS(output_of(box, "cp -P stockfish stockfish-avx2 && ./blindspot doctor"),
            box.path(widest_lanes() >= 8 ? "stockfish-avx2\n" : "stockfish\n").string());
}

}  // namespace blindspot
