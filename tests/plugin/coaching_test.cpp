#include <fmt/core.h>

#include <string>

#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"

namespace blindspot {

TEST_CASE("a profile counts a game once, and says when there are too few") {
  const Sandbox box;
  box.write("in.pgn",
            fmt::format("[Black \"me\"]\n{0}\n[Black \"Me\"][Site \"another export\"]\n{0}", kWorkedExamplePgn));
  const Json profile = json_lines(output_of(box, "blindspot profile in.pgn --player me --format json"))[0];
  CHECK(profile["games"] == 1);
  CHECK(profile["duplicates"] == 1);
  CHECK(profile["overall"]["missed"] == 1);
  CHECK(profile["positions"][0]["san"] == "Qg6");
  const std::string text = output_of(box, "blindspot profile in.pgn --player me");
  CHECK_HAS(text, "too few games");
  CHECK(profile["plan"].empty());
  CHECK_FALSE(has(text, "interval"));
  CHECK_HAS(output_of(box, "blindspot profile in.pgn --player me --details"), "You missed 1 of 1 only moves");
  CHECK(box.run("blindspot profile in.pgn").status == 2);
  CHECK(box.run("blindspot annotate in.pgn -o same.html --report same.html").status == 2);
  CHECK_HAS(output_of(box, "blindspot label in.pgn | blindspot evaluate profile -"), "queen moves");
}

TEST_CASE("a coach gets a report for each student who has games, inside the folder") {
  const Sandbox box;
  box.write("in.pgn", "[White \"Doe, J\"][Black \"knight7\"]\n" + std::string(kWorkedExamplePgn));
  box.write("roster.csv",
            "Name,Aliases,Rating\n../Jo,\"nobody|Doe, J\",\"1,200\"\nIndex,knight7,\nAbsent,,\nBad,knight7,high\n");
  const Ran ran = box.run("blindspot coach in.pgn --roster roster.csv -o reports");
  CHECK(ran.status == 3);
  CHECK_HAS(ran.err, "roster.csv:4: row 3 refused: nobody named \"Absent\"");
  CHECK_HAS(ran.err, "roster.csv:5: row 4 refused: rating is \"high\"");
  CHECK(has(box.read("reports/jo.html"), "Players rated 1200 on Lichess"));
  CHECK(has(box.read("reports/index.html"), "\"file\":\"index-"));
  CHECK(lines_of(output_of(box, "ls reports")).size() == 3);
  CHECK(box.run("blindspot coach in.pgn --roster roster.csv -o reports").status == 3);
  const std::string good = box.read("reports/jo.html");
  CHECK(box.run("blindspot coach in.pgn --roster roster.csv -o reports --since 2030-01-01").status == 1);
  CHECK(box.read("reports/jo.html") == good);
  box.write("site/index.html", "my own page");
  CHECK(box.run("blindspot coach in.pgn --roster roster.csv -o site").status == 2);
  CHECK(box.read("site/index.html") == "my own page");
}

}  // namespace blindspot
