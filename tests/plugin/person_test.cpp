#include <fmt/core.h>

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"
#include "plugin/api/analyst.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"

namespace blindspot {
namespace {

std::string club_games() { return source_path("tests/support/club_games.pgn").string(); }

/// Somebody who opens 1. b4 in every game, and who once opened 1. g4.
std::string games_of_orangutan() {
  std::string pgn;
  for (int day = 1; day <= 24; ++day) {
    const char* moves = day <= 8 ? "1. g4 d5 2. h3 e5" : day % 2 == 0 ? "1. b4 e5 2. Bb2 d6" : "1. b4 d5 2. Bb2 Nf6";
    pgn +=
        fmt::format("[White \"me\"][Black \"other\"][WhiteElo \"1500\"][Date \"2026.01.{:02}\"]\n{} *\n\n", day, moves);
  }
  return pgn;
}

std::vector<int> estimate_in(const std::string& row) {
  const auto cells = split(row, ',');
  return {*parse_number<int>(cells[2]), *parse_number<int>(cells[3]), *parse_number<int>(cells[4])};
}

}  // namespace

TEST_CASE("rating reads neither ratings nor names, and more games narrow it") {
  const Sandbox box;
  const std::string rated = output_of(box, fmt::format("blindspot rating '{}'", club_games()));
  CHECK(rated.starts_with("index,side,rating,low,high\n1,white,"));
  output_of(
      box,
      fmt::format(
          R"(sed -E 's/Elo "[0-9]+"/Elo "2900"/; s/\[White "[^"]*"/[White "me"/; s/\[Black "[^"]*"/[Black "you"/' '{}' > other.pgn)",
          club_games()));
  CHECK(output_of(box, "blindspot rating other.pgn") == rated);

  const auto rows = lines_of(output_of(box, "blindspot rating other.pgn --player me"));
  REQUIRE(rows.size() == (lines_of(rated).size() - 1) / 2 + 2);
  CHECK(rows[1] == lines_of(rated)[1]);
  CHECK(rows.back().starts_with("all,,"));
  const auto one = estimate_in(rows[1]);
  const auto all = estimate_in(rows.back());
  CHECK((all[1] < all[0] && all[0] < all[2]));
  CHECK(all[2] - all[1] < one[2] - one[1]);
}

TEST_CASE("rating tells sound play from aimless play, and so does a game's summary") {
  const Sandbox box;
  box.write("in.pgn",
            "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Be3 e5 7. Nb3 Be6 8. f3 Be7 9. Qd2 O-O 10. O-O-O "
            "Nbd7 11. g4 b5 12. g5 b4 *\n\n"
            "1. a4 h5 2. Ra3 Rh6 3. Rg3 Rg6 4. h4 a5 5. Rhh3 Raa6 6. Rb3 Rab6 7. f3 f6 8. Kf2 Kf7 9. Ke3 Ke6 10. c3 c6 "
            "11. Qe1 Qe8 12. d3 d6 *\n\n[Event \"none\"] *");
  const auto rows = lines_of(output_of(box, "blindspot rating in.pgn"));
  REQUIRE(rows.size() == 7);
  CHECK(estimate_in(rows[1])[0] > estimate_in(rows[3])[0] + 400);
  const auto games = json_lines(output_of(box, "blindspot annotate in.pgn --depth 4 --format jsonl"));
  CHECK(games[0]["played_like"]["white"] == (estimate_in(rows[1])[0] + 25) / 50 * 50);
  CHECK(games[2]["played_like"]["white"].is_null());
  CHECK_HAS(output_of(box, "blindspot annotate in.pgn --depth 4 | tr '\\n' ' '"), "White played like about");
}

TEST_CASE("played like starts from a known rating, and the better side gets the higher figure") {
  const Sandbox box;

  box.write("in.pgn",
            "1. e4 a5 2. d4 Ra6 3. Bxa6 bxa6 4. Nf3 h5 5. Nc3 Rh6 6. Bxh6 gxh6 7. O-O c6 8. Ne5 Qb6 9. Qxh5 Qxb2 "
            "10. Rab1 Qxc3 11. Qxf7+ Kd8 12. Rxb8 a4 13. Qxf8+ 1-0");
  for (const int rating : {600, 2200}) {
    const Json figures = json_lines(output_of(
        box, fmt::format("blindspot annotate in.pgn --depth 4 --format jsonl --rating {}", rating)))[0]["played_like"];
    CHECK(figures["white"] > rating);
    CHECK(figures["black"] < rating);
    CHECK((figures["white"].get<int>() + figures["black"].get<int>()) / 2 == Approx(rating).margin(150));
  }
}

TEST_CASE("strong players take what is plainly there, and it earns no praise") {
  const Sandbox box;
  const auto [moves, best] =
      GENERATE(table<std::string, std::string>({{"f2f3 e7e5 g2g4", "d8h4"}, {"e2e4 e7e5 g1f3 d8h4", "f3h4"}}));
  box.write("in.csv",
            fmt::format("moves,rating,best,time_control\n{0},2400,{1},\n{0},2400,{1},180+0\n{0},900,{1},180+0\n", moves,
                        best));
  for (const char* flags : {"", "--no-engine"}) {
    const auto rows = lines_of(output_of(box, fmt::format("blindspot predict in.csv {}", flags)));
    const auto miss = [&](std::size_t row) { return *parse_number<double>(split(rows.at(row), ',')[1]); };
    CHECK(miss(1) < 0.15);
    CHECK(miss(2) < 0.15);
    CHECK(miss(3) > 2 * miss(2));
  }
  box.write("in.pgn", "1. f3 e5 2. g4 Qh4# 0-1");
  const std::string notes = join(words(output_of(box, "blindspot annotate in.pgn --depth 8 --rating 1200")), " ");
  CHECK_FALSE((has(notes, "Qh4# $1") || has(notes, "hard for strong players")));
}

TEST_CASE("above 2400, sentences give no figure") {
  const Sandbox box;
  const auto note = [&](const char* rating) {
    return Json::parse(output_of(
        box, fmt::format("blindspot position startpos --moves '{}' --format json {}", kWorkedExample, rating)))["note"]
        .get<std::string>();
  };
  CHECK_HAS(note("--rating 1500"), "in 10 players rated 1500 on Lichess miss it");
  const std::string master = note("--rating 2655 --rating-scale fide");
  CHECK_HAS(master, "players rated above 2250 FIDE");
  CHECK_FALSE(has(master, "in 10"));
  const std::string table =
      output_of(box, fmt::format("blindspot position startpos --moves '{}' --rating 2600", kWorkedExample));
  CHECK_HAS(table, "What players rated above 2400 (Lichess) play, likeliest first");
  CHECK_FALSE(has(table, "%"));
}

TEST_CASE("a model of one person plays their openings, wherever a model is taken") {
  const Sandbox box;
  box.write("games.pgn", games_of_orangutan());
  CHECK(box.run("blindspot train player games.pgn -o me.model").status == 2);
  CHECK_HAS(box.run("blindspot train player games.pgn --player me --engine /no/engine -o me.model").err,
            "48 moves in 24 games");

  box.write("in.csv", "moves,rating,best\n,1500,e2e4\ne2e4 d7d5,1500,e4d5\n");
  const Ran predicted = box.run("blindspot predict in.csv --no-engine --model me.model");
  CHECK(predicted.err.empty());
  CHECK(lines_of(predicted.out).at(1).ends_with(",b2b4"));
  CHECK(lines_of(predicted.out).at(2).ends_with(",e4d5"));  // elsewhere, as the crowd
  const Json moves =
      Json::parse(output_of(box, "blindspot position startpos --depth 8 --format json --model me.model"))["moves"];
  CHECK(moves[0]["san"] == "b4");
}

TEST_CASE("a model that was fitted on another policy gets a warning") {
  const Sandbox box;
  box.write("in.csv", "moves,rating,best\ne2e4 d7d5,1500,e4d5\n");
  const std::string released = source_path("tests/released/0.1.0/models").string();
  const auto warnings = [&](const std::string& models) {
    return box.run("blindspot predict in.csv --no-engine " + models).err;
  };
  CHECK(warnings("").empty());
  CHECK(warnings("--model thesis").empty());
  CHECK_HAS(warnings("--model '" + released + "/mistakes.model'"), "mistakes.model was fitted on another policy");

  output_of(box, fmt::format("blindspot train lookahead '{}' -o own.model", club_games()));
  box.write("puzzles.csv",
            "FEN,Moves,Rating\n4kb1r/p2B1ppp/4qn2/4p1B1/4P3/1Q6/PPP2PPP/2KR4 b k - 0 15,f6d7 b3b8 d7b8 d1d8,1500\n");
  output_of(box, fmt::format("blindspot train lookahead '{}' --puzzles puzzles.csv -o taught.model", club_games()));
  CHECK(box.read("taught.model") != box.read("own.model"));
  CHECK_HAS(warnings("--model own.model"), "the built-in miss model was fitted on another policy");
  box.write("games.pgn", games_of_orangutan());
  output_of(box, "blindspot train player games.pgn --player me --model own.model -o me.model");
  CHECK_HAS(warnings("--model me.model"), "me.model was fitted on another policy");
  CHECK_FALSE(has(warnings("--model me.model --model own.model"), "me.model"));
}

TEST_CASE("the opponent varies its play, and mates a bare king") {
  api::Config config;
  config.pool.jobs = 1;
  config.pool.cache.enabled = false;
  api::Analyst analyst(config);
  Random random(2);
  std::set<std::string> first_moves;
  for (int game = 0; game < 30; ++game)
    first_moves.insert(to_uci(analyst.play(History(), {1500}, random), Variant::Standard));
  CHECK(first_moves.contains("e2e4"));
  CHECK(first_moves.contains("d2d4"));
  CHECK_FALSE(first_moves.contains("b1a3"));

  for (const int rating : {800, 1500}) {
    History game = game_of("8/8/8/4k3/8/8/8/3QK3 w - - 0 60");
    while (has_legal_move(game.current()) && game.plies() < 100)
      game.play(analyst.play(game, {game.current().turn() == Color::White ? rating : 2400}, random));
    INFO(to_uci(game.moves(), Variant::Standard));
    CHECK(is_checkmate(game.current()));
  }
}

}  // namespace blindspot
