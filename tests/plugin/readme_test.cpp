#include <fmt/core.h>

#include <cstddef>
#include <string>

#include "core/base/text.hpp"
#include "core/formats/byte_source.hpp"
#include "engine_bridge/os/file_source.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {

TEST_CASE("the README's commands run, and write the files that they name") {
  const Sandbox box;
  box.write(".config/blindspot/config.toml", "engine.depth = 10");  // for speed
  output_of(box, fmt::format("mkdir build && ln -s \"$(command -v blindspot)\" build/ && cp '{}' games.pgn",
                             source_path("tests/support/club_games.pgn").string()));
  int commands = 0;
  for (const std::string& line : lines_of(formats::read_all(os::file_source(source_path("README.md"))))) {
    if (!line.starts_with("build/blindspot ")) continue;
    ++commands;
    const Ran ran = box.run(line);
    INFO(line << '\n' << ran.err);
    REQUIRE(ran.status == 0);
    if (has(line, "--labels")) CHECK_HAS(ran.err, "you miss: ");
    const auto all = words(line);
    for (std::size_t at = 1; at < all.size(); ++at) {
      if (all[at - 1] == "-o" || all[at - 1] == "--report") CHECK(lines_of(box.read(std::string(all[at]))).size() > 2);
    }
  }
  CHECK(commands >= 4);
}

}  // namespace blindspot
