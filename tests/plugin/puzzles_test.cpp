#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/csv.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/dialogue.hpp"
#include "tests/support/results.hpp"

namespace blindspot {
namespace {

using Row = std::map<std::string, std::string>;

std::vector<Row> rows_of(const std::string& csv) {
  formats::CsvReader reader(formats::memory_source(csv), {});
  std::vector<Row> rows;
  while (const auto row = reader.next()) {
    rows.emplace_back();
    for (const std::string& column : reader.header()) rows.back()[column] = (**row)[column];
  }
  return rows;
}

/// One-move puzzles from random games. Those whose move captures are rated high, and tagged as forks.
std::string invented_puzzles(std::uint64_t seed, int count, std::optional<bool> only_captures = std::nullopt) {
  Random random(seed);
  std::string csv = "FEN,Moves,Rating,Themes\n";
  while (count > 0) {
    const History game = random_game(random, Variant::Standard, 30).last(2);
    const bool captures = game.first(1).current().victim(game.moves()[1]).has_value();
    if (captures != only_captures.value_or(count % 2 == 0)) continue;
    csv += fmt::format("{},{},{},{}\n", to_fen(game.start()), to_uci(game.moves(), Variant::Standard),
                       captures ? 2200 : 900, captures ? "fork" : "");
    --count;
  }
  return csv;
}

const std::string kMateFen = "7k/5ppp/8/8/8/8/8/R5K1 b - - 0 1";
const std::string kMateRow = kMateFen + ",h8g8 a1a8";
/// White overlooks a free queen, and then finds a mate in one.
constexpr std::string_view kGames =
    R"([White "A"][Black "B"][Site "https://example.org/one"][FEN "6k1/5pp1/7p/8/8/2q5/5PPP/3R2K1 b - - 0 1"]
1... Qd4 2. h3 *

[White "A"][Black "B"]
1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

)";

}  // namespace

TEST_CASE("puzzles rate keeps the input's columns, never reads its rating or themes, and can be run again") {
  const Sandbox box;
  box.write("in.csv", fmt::format("Status;FEN;Moves;Rating;Themes\n=1+1;{0};{1};2900;fork\nx;{0};{1};400;\n", kMateFen,
                                  "h8g8 a1a8"));
  output_of(box, "blindspot puzzles rate in.csv --no-engine -o out.csv");
  auto rows = rows_of(box.read("out.csv"));
  CHECK_HAS(box.read("out.csv"), "InputStatus,FEN,Moves,Rating,Themes,PredictedRating,");
  CHECK_HAS(box.read("out.csv"), "\n'=1+1,7k/");
  CHECK(rows[0]["PredictedRating"] == rows[1]["PredictedRating"]);
  CHECK(std::stoi(rows[0]["PredictedRating"]) < 1000);
  CHECK(std::stoi(rows[0]["RatingLow"]) < std::stoi(rows[0]["RatingHigh"]));
  CHECK(rows[0]["PredictedThemes"] == "backRankMate endgame mate mateIn1 oneMove rookEndgame");
  CHECK(rows[0]["Difficulty"] == "easy");
  CHECK((rows[0]["EngineDepth"] + rows[0]["Status"]).empty());
  CHECK(output_of(box, "blindspot puzzles rate out.csv --no-engine") == box.read("out.csv"));
  CHECK_HAS(box.run("head -1 in.csv | blindspot puzzles rate - --no-engine -o out.csv").err, "out.csv stays as it was");
  CHECK_HAS(box.run("blindspot puzzles rate in.csv --no-engine -o out.pgn").err, "the result is CSV");
}

TEST_CASE("the engine checks solutions, and finds them for bare positions") {
  const Sandbox box;
  box.write("in.epd",
            "6k1/8/8/3q4/2P1P3/8/8/6K1 w - - pv cxd5;\n"
            "6k1/5ppp/8/3q4/4P3/8/5PPP/3R2K1 w - - pv h3;\n"
            "6k1/5ppp/8/8/8/8/8/RR4K1 w - - pv Rb8#;\n6k1/5ppp/8/8/8/8/8/RR4K1 w - - pv Ra8#;\n"
            "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - id \"bare\";\n"
            "R5k1/5ppp/8/8/8/8/8/6K1 b - -\n"
            "4k3/8/8/8/8/8/4P3/4K3 w - - dm 2;\n"
            "7k/5ppp/8/8/8/8/8/R5K1 b - - pv Kg8 Ra8#;\n");
  const Ran ran = box.run("blindspot puzzles rate in.epd");
  CHECK(ran.status == 3);
  CHECK_HAS(ran.err, "in.epd:6: record 6 refused: it has no solution: the game is over");
  CHECK_HAS(ran.err, "record 7 refused: the engine does not find the mate");
  CHECK_HAS(ran.err, "record 8 refused: the side that moves first is mated");
  auto rows = rows_of(ran.out);
  REQUIRE(rows.size() == 5);
  CHECK(rows[0]["Status"] + ' ' + rows[0]["Alternative"] == "not unique e4d5");
  CHECK(rows[1]["Status"] + ' ' + rows[1]["EngineDepth"] + ' ' + rows[1]["EngineDifficulty"] == "unsound  difficult");
  for (const int at : {2, 3})
    CHECK(rows[at]["Status"] + ' ' + rows[at]["EngineDepth"] + ' ' + rows[at]["EngineDifficulty"] == "sound 1 easy");
  CHECK(rows[4]["PuzzleId"] + ' ' + rows[4]["Solution"] == "bare d5g8 f8g8 h6f7");
  CHECK_HAS(rows[4]["PredictedThemes"], "smotheredMate");
}

TEST_CASE("moves behind a FEN are the solution, and a win is no solution where there is a mate") {
  const Sandbox box;
  box.write("in.epd",
            "q5nr/1ppknQpp/3p4/1P2p3/4P3/B1PP1b2/B5PP/5K2 w - - 1 18 gxf3\n"
            "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra7;\n6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1 1. Ra8#\n"
            "6k1/5ppp/8/8/8/8/2P5/R5K1 w - - c3 \"a comment\";\n6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1 Nf3\n");
  const Ran ran = box.run("blindspot puzzles rate in.epd");
  std::string results;
  for (auto& row : rows_of(ran.out)) results += row["Solution"].substr(0, 4) + ' ' + row["Status"] + ", ";
  CHECK(results == "g2f3 unsound, a1a7 unsound, a1a8 sound, a1a8 sound, ");
  CHECK_HAS(ran.err, "record 5 refused");
}

TEST_CASE("a bad puzzle is named with its cause, and the rest go on") {
  const Sandbox box;
  box.write("in.csv", fmt::format("FEN,Moves\nnonsense,e2e4 e7e5\n{0} a8a9\n{1}\n{2}\n{0}\n", kMateRow,
                                  kMateFen + ",h8g8", kMateFen + ",h8g8 a1a2 g8f8"));
  const Ran ran = box.run("blindspot puzzles rate in.csv --no-engine");
  CHECK(ran.status == 3);
  for (const char* cause : {"in.csv:2: record 1 refused: bad FEN", "in.csv:3: record 2 refused",
                            "in.csv:4: record 3 refused: it has no solution",
                            "in.csv:5: record 4 refused: Moves ends on the opponent's move"})
    CHECK_HAS(ran.err, cause);
  CHECK(rows_of(ran.out).size() == 1);
}

TEST_CASE("mined puzzles are unique, filtered, never repeated, and read back as sound") {
  const Sandbox box;
  box.write("games.pgn", std::string(kGames) + std::string(kGames));
  const std::string mine = "blindspot puzzles mine games.pgn --depth 10 --verify-depth 12 ";
  CHECK_HAS(box.run(mine + "-o all.csv").err, "a duplicate");
  auto all = rows_of(box.read("all.csv"));
  REQUIRE(all.size() == 2);
  CHECK(all[0]["Moves"] + ' ' + all[0]["GameUrl"] == "c3d4 d1d4 https://example.org/one#1");
  CHECK_HAS(all[0]["Themes"], "hangingPiece");
  CHECK(all.back()["Moves"] == "g8f6 h5f7");
  auto rated = rows_of(output_of(box, "blindspot puzzles rate all.csv"));
  CHECK(rated.size() == all.size());
  for (Row& row : rated) CHECK(row["Status"] == "sound");

  CHECK(rows_of(output_of(box, mine + "--missed")).size() == all.size() - 1);
  CHECK(rows_of(output_of(box, mine + "--player A --themes matein1")) == std::vector{all.back()});
  CHECK(rows_of(output_of(box, mine + "--min-rating 3000")).empty());
  output_of(box, mine + "-o study.pgn");
  CHECK_HAS(box.read("study.pgn"), "{ After 3... Nf6, White to play. } 4. Qxf7# { The solution is Qxf7#. } 1-0");
  CHECK(rows_of(output_of(box, mine + "--exclude study.pgn")).empty());
  CHECK(box.run(mine + "--themes frok").status == 2);
}

TEST_CASE("annotations and the GUI name the motif") {
  const Sandbox box;
  box.write("games.pgn", std::string(kGames));
  const std::string pgn = join(words(output_of(box, "blindspot annotate games.pgn --depth 10")), " ");
  CHECK_HAS(pgn, "Qd4 puts the queen where it can be taken: Rxd4 wins the queen.");
  CHECK_HAS(pgn, "Only move: Rxd4, which wins the queen.");
  CHECK_HAS(pgn, "Nf6 ignores the threat of mate with Qxf7#.");

  Dialogue gui(box.script("gui", "exec blindspot"));
  for (const char* moves : {"", "c3d4"}) {
    gui.say(fmt::format("position fen 6k1/5pp1/7p/8/8/2q5/5PPP/3R2K1 b - - 0 1 moves {}\ngo depth 10", moves));
    const std::string said = join(gui.until("bestmove"), "\n");
    if (*moves != 0)
      CHECK_HAS(said, "it wins the queen; last move Qd4 was a blunder that puts the queen where it can be taken");
  }
}

TEST_CASE("a user's own puzzle models are the ones used") {
  const Sandbox box;
  box.write("train.csv", invented_puzzles(1, 400));
  box.write("new.csv", invented_puzzles(2, 60));
  const auto [training, column, if_capture] = GENERATE(table<std::string, std::string, std::string>(
      {{"difficulty --classifier bayes --features san --after 1", "Difficulty", "difficult"},
       {"themes --classifier forest --themes fork", "PredictedThemes", "fork"},
       {"rating --depth 2", "Difficulty", "difficult"}}));
  output_of(box, fmt::format("blindspot train {} train.csv -o own.model", training));
  int right = 0;
  for (Row& row : rows_of(output_of(box, "blindspot puzzles rate new.csv --no-engine --model own.model")))
    right += has(row[column], if_capture) == (row["Rating"] == "2200") ? 1 : 0;
  CHECK(right >= 54);
  CHECK_HAS(output_of(box, "blindspot puzzles rate new.csv --no-engine --model own.model"), "crushing");
  const std::string table = output_of(box, "blindspot evaluate puzzles new.csv --depth 2 --model own.model");
  for (const char* part : {"Ratings of 60 puzzles", "the mean rating 650.0", "Engine depth alone",
                           "Stockfish at depth 1", "was difficult", "Mean F1"})
    CHECK_HAS(join(words(table), " "), part);
  CHECK(box.run("blindspot annotate /dev/null --model own.model").status == 1);
}

TEST_CASE("puzzles audit lists a wrong tag") {
  const Sandbox box;
  std::string csv = invented_puzzles(1, 200);
  for (int row = 0; row < 60; ++row) csv += fmt::format("{},900,{}\n", kMateRow, row == 59 ? "" : "backRankMate");
  box.write("in.csv", csv);
  CHECK(output_of(box, "blindspot puzzles audit in.csv --themes backRankMate") ==
        "index,PuzzleId,theme,tagged,votes,rule\n260,,backRankMate,0,1.00,1\n");
  CHECK_HAS(box.run("head -20 in.csv | blindspot puzzles audit -").err, "needs at least 100 puzzles");
}

TEST_CASE("the learned ranker finds a taste in a few dozen examples, and says what it is") {
  const Sandbox box;
  box.write("liked.csv", invented_puzzles(1, 25, true));
  box.write("disliked.csv", invented_puzzles(2, 40, false));
  box.write("new.csv", invented_puzzles(3, 20));
  const std::string rank = "blindspot rank new.csv --liked liked.csv --disliked disliked.csv ";
  const Ran ran = box.run(rank);
  CHECK_HAS(ran.err, "captures");
  CHECK_HAS(ran.err, "100% of the liked land in the top half");
  auto rows = rows_of(ran.out);
  REQUIRE(rows.size() == 20);
  for (std::size_t at = 0; at < rows.size(); ++at) CHECK(std::stoi(rows[at]["index"]) % 2 == (at < 10 ? 1 : 0));
  const auto best = lines_of(output_of(box, rank + "--format input --top 2"));
  CHECK(best == std::vector{lines_of(box.read("new.csv"))[0],
                            lines_of(box.read("new.csv"))[std::stoi(rows[0]["index"])],
                            lines_of(box.read("new.csv"))[std::stoi(rows[1]["index"])]});

  CHECK(
      rows_of(output_of(
                  box, "cut -d, -f1 new.csv | tail -n +2 | blindspot rank - --liked liked.csv --disliked disliked.csv"))
          .size() == 20);
  CHECK_HAS(box.run("blindspot rank new.csv --liked new.csv --disliked new.csv").err, "near chance");
  CHECK_HAS(box.run(rank + "--method arp --sample-sizes 32,37,45").err, "needs at least 45 liked and 45 disliked");
  const std::string trial = output_of(
      box, "blindspot evaluate rank --liked liked.csv --disliked disliked.csv --test-size 5 --sample-sizes 5,6,7");
  CHECK_HAS(join(words(trial), " "), "learned 1.000");
  CHECK(box.run("blindspot rank new.csv --liked liked.csv").status == 2);
}

TEST_CASE("labels feed both rankers, and the seed makes a run repeatable") {
  const Sandbox box;
  box.write("labels.csv", invented_puzzles(1, 140));
  box.write("new.csv", invented_puzzles(3, 20));
  CHECK(std::stoi(rows_of(output_of(box, "blindspot rank new.csv --labels labels.csv"))[0]["index"]) % 2 == 1);
  const std::string arp = "blindspot rank new.csv --labels labels.csv --method arp --sample-sizes 5,6,7 --seed ";
  CHECK(output_of(box, arp + "1") == output_of(box, arp + "1"));
  CHECK(output_of(box, arp + "1") != output_of(box, arp + "2"));
  CHECK_HAS(box.run("blindspot rank new.csv --labels labels.csv --method arp --sample-sizes 70").err,
            "most scores tie");
}

}  // namespace blindspot
