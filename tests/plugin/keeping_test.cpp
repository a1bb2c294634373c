#include <fmt/core.h>

#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/library/packing.hpp"
#include "plugin/render/review_json.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"
#include "tests/support/test_files.hpp"

namespace blindspot {

TEST_CASE("a stored review says all that the fresh one did") {
  api::Config config;
  config.pool.cache.enabled = false;
  config.analysis.limits.depth = 6;
  api::Analyst analyst(config);
  api::GameInput games({source_path("tests/support/club_games.pgn").string()}, {}, {.first = 6});
  analyst.review_all(games, {}, [](const api::InputGame& record, const review::GameReview& review) {
    std::string bytes = library::pack(review);
    CHECK(render::review_json(1, record.game, library::unpack_review(bytes)) ==
          render::review_json(1, record.game, review));
    bytes[bytes.size() / 2] ^= 1;
    CHECK_THROWS_AS(library::unpack_review(bytes), IoError);
  });
}

TEST_CASE("notes that were typed into an annotated file outlive the next runs") {
  const Sandbox box;
  const std::string other = "[White \"Other\"]\n1. e4 { from the source } e5 *\n\n";
  box.write("in.pgn", std::string(kWorkedExamplePgn) + '\n' + other);
  const auto run = [&] {
    output_of(box, "blindspot annotate in.pgn --depth 4 -o w.pgn");
    return join(words(box.read("w.pgn")), " ");
  };
  run();
  std::string typed = box.read("w.pgn");
  typed.insert(typed.find(" d5 ") + 4, "{ typed later } ");
  box.write("w.pgn", typed);
  const std::string second = run();
  CHECK_HAS(second, "{ typed later }");
  CHECK(run() == second);

  // A game that is no longer chosen stays for its notes, and only for notes that were typed here.
  box.write("in.pgn", "1. c4 *\n");
  const std::string last = run();
  CHECK_HAS(last, "{ typed later }");
  CHECK_HAS(last, "1. c4");
  CHECK(last.find("from the source") == std::string::npos);
}

TEST_CASE("every command counts a game once, and games with the same moves each") {
  const Sandbox box;
  const auto game = [](int id) {
    return fmt::format(
        "[Site \"https://lichess.org/example{}\"][Date \"2025.03.01\"][White \"Bob\"][Black \"Ann\"]\n"
        "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0\n\n",
        id);
  };
  const auto json_of = [&](const std::string& command) {
    return json_lines(output_of(box, "blindspot " + command + " in.pgn --player Ann --format json"))[0];
  };
  box.write("in.pgn", game(1) + game(1));
  CHECK(json_of("openings --depth 6")["errors"].empty());
  const std::string twice = output_of(box, "blindspot rating in.pgn --player Ann");
  CHECK_HAS(box.run("blindspot cluster in.pgn").err, "counted once (1)");
  box.write("in.pgn", game(1));
  CHECK(output_of(box, "blindspot rating in.pgn --player Ann") == twice);
  box.write("in.pgn", game(1) + game(2) + game(3));
  CHECK(json_of("openings --depth 6")["errors"][0]["games"] == 3);
  CHECK(json_of("profile --depth 6")["games"] == 3);
}

}  // namespace blindspot
