#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/base/expected.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/san.hpp"
#include "core/explain/forcing_part.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/position_reader.hpp"
#include "core/formats/position_record.hpp"
#include "core/puzzles/tag_audit.hpp"
#include "core/tactics/playout.hpp"
#include "core/tactics/theme_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"

namespace blindspot {
namespace {

Puzzle puzzle_of(std::string_view fen, std::string_view solution, std::string_view lead_in = "") {
  Puzzle puzzle{game_of(fen, lead_in)};
  for (const auto word : words(solution))
    puzzle.solution.push_back(*parse_san(puzzle.after(puzzle.solution.size()).current(), word));
  return puzzle;
}

std::vector<Expected<formats::PositionRecord, formats::Refusal>> read_positions(std::string text) {
  formats::PositionReader reader(formats::memory_source(std::move(text)));
  std::vector<Expected<formats::PositionRecord, formats::Refusal>> records;
  while (auto record = reader.next()) records.push_back(std::move(*record));
  return records;
}

}  // namespace

TEST_CASE("themes follow from the moves") {
  const auto [fen, solution, wanted, unwanted] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"r3k3/8/8/3N4/8/8/7P/4K3 w - -", "Nc7+ Kd7 Nxa8", "fork short endgame", "skewer mate"},
      {"3q2k1/5pp1/p4n2/6B1/3pP3/3P4/PP3PPP/3Q1RK1 w - -", "e5 Qd5 exf6", "pin", "fork"},
      {"4k3/8/2n5/1B6/3P4/8/8/4K3 w - -", "d5 Kd8 dxc6", "pin", "skewer"},
      {"8/8/8/1q2k3/8/8/8/K6R w - -", "Rh5+ Kd4 Rxb5", "skewer", "pin fork"},
      {"4k3/1q6/8/8/4B3/8/8/K3R3 w - -", "Bc6+ Kd8 Bxb7", "doubleCheck discoveredCheck discoveredAttack", "skewer"},
      {"6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Ra8#", "backRankMate mate mateIn1 oneMove rookEndgame", "hangingPiece"},
      {"5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "Qg8+ Rxg8 Nf7#", "smotheredMate sacrifice mateIn2", "backRankMate"},
      {"8/4N1pk/8/8/8/R7/8/6K1 w - -", "Rh3#", "anastasiaMate", "arabianMate"},
      {"7k/R7/5N2/8/8/8/8/6K1 w - -", "Rh7#", "arabianMate", "hookMate"},
      {"2kr4/3n4/2p5/8/5B2/8/4B3/6K1 w - -", "Ba6#", "bodenMate", "doubleBishopMate"},
      {"3rkr2/8/8/8/8/8/Q7/6K1 w - -", "Qe6#", "epauletteMate", "dovetailMate"},
      {"4k3/8/8/3n4/8/8/8/3RK3 w - -", "Rxd5", "hangingPiece", "sacrifice"},
      {"3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -", "Bxf7+ Kxf7 Qxd8", "deflection attackingF2F7", "sacrifice"},
      {"6k1/1q6/8/4N3/8/8/8/K6R w - -", "Rh8+ Kxh8 Ng6+", "attraction sacrifice", "fork"},
      {"8/2P1k3/1q6/8/8/8/8/7K w - -", "c8=N+ Kd7 Nxb6", "underPromotion promotion advancedPawn fork", "pawnEndgame"},
      {"8/8/4k3/8/8/4K3/4P3/8 w - -", "Ke4 Kd6 Kf5", "pawnEndgame defensiveMove", "quietMove"},
  }));
  INFO(fen << ": " << solution);
  const tactics::Themes themes = tactics::themes_by_rule(tactics::Playout(puzzle_of(fen, solution)));
  for (const auto theme : words(wanted)) CHECK_HAS(' ' + join(themes, " ") + ' ', ' ' + std::string(theme) + ' ');
  for (const auto theme : words(unwanted)) CHECK_FALSE(themes.contains(theme));
}

TEST_CASE("a line's forcing part ends where its gain is collected") {
  const Puzzle fork = puzzle_of("r3k3/8/8/3N4/8/8/7P/4K3 w - -", "Nc7+ Kd7 Nxa8 Kc6 h4 Kd5 h5");
  CHECK(explain::forcing_part(fork.history, fork.solution).solution.size() == 3);
  const Puzzle idle = puzzle_of("r3k3/8/8/3N4/8/8/7P/4K3 w - -", "Nc7+ Kd7 Nd5");
  CHECK(explain::forcing_part(idle.history, idle.solution).solution.size() == 1);
}

TEST_CASE("a position's id does not depend on the move counters, and never changes") {
  const std::string id = position_id(game_of("r3k3/8/8/3N4/8/8/7P/4K3 w - - 7 40").current());
  CHECK(id == position_id(game_of("r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1").current()));
  CHECK(id == "IxW2gmJ86");
}

TEST_CASE("one puzzle reads the same from every format") {
  const std::string before = "r4k2/8/8/3N4/8/8/7P/4K3 b - - 0 1";
  const std::string at = "r3k3/8/8/3N4/8/8/7P/4K3 w - -";
  const std::string moves = "f8e8 d5c7 e8d7 c7a8";
  const std::string text = GENERATE_COPY(
      as<std::string>(), "FEN,Moves\n" + before + ',' + moves,
      "My puzzles\r\n\r\nPuzzle Id;fen;MOVES\r\n2E+05;" + before + ';' + moves + "\r\n;;\r\n",
      "abc," + before + ',' + moves + ",1500,80,90,100,fork,url\n",
      "abc\t" + before + '\t' + moves + "\t1500\t80\t90\t100\tfork\turl\ta\tb\n", before + ',' + moves,
      "FEN,Solution\n" + at + ",d5c7 e8d7 c7a8\n", "fen,moves,best,line\n" + before + ",f8e8,d5c7,d5c7 e8d7 c7a8\n",
      "A title\n# a comment\n" + at + " id \"a; b\"; pv Nc7+ Kd7 Nxa8; # more\n",
      "r3k3/8/8/3N4/8/8/7P/4K3 w – — pv Nc7+ Kd7 Nxa8", at + " 1 2 pv 2. Nc7+! Kd7 3. Nxa8;",
      "[FEN \"" + at + "\"]\n\n1. Nc7+ (1. h4) Kd7 2. Nxa8 *");
  INFO(text);
  const auto records = read_positions(text);
  REQUIRE(records.size() == 1);
  REQUIRE(records[0]);
  const Puzzle wanted = puzzle_of(at, "Nc7+ Kd7 Nxa8");
  CHECK(records[0]->unfit.empty());
  CHECK(records[0]->puzzle.position().repeats(wanted.position()));
  CHECK(records[0]->puzzle.solution == wanted.solution);
}

TEST_CASE("a bad position is named with its line, and its neighbours are read") {
  const auto records = read_positions(
      "8/8/8/8/8/8/8/8 w - -\n4k3/8/8/8/8/8/8/R3K3 w - - bm Ra9;\n4k3/8/8/8/8/8/8/R3K3 w - - ;D1 15\nprose\n");
  REQUIRE(records.size() == 4);
  CHECK_HAS(records[0].cause(), "illegal position");
  CHECK_HAS(records[1].cause(), "bm: ");
  CHECK(records[2]->puzzle.solution.empty());
  CHECK(records[3].failure().line == 4);
  CHECK_THROWS_WITH(read_positions("Dear diary,\nnothing here\n"),
                    "it is not CSV with a FEN column, EPD, a list of FENs or PGN");
}

TEST_CASE("the audit finds flipped tags in both directions") {
  Random random(3);
  puzzles::TagAudit audit;
  std::set<std::size_t> flipped;
  for (std::size_t at = 0; at < 600; ++at) {
    const History game = random_game(random, Variant::Standard, 4);
    const bool mates = at % 3 == 0;
    const Puzzle puzzle = mates ? puzzle_of("6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Ra8#")
                                : Puzzle{game.first(game.plies() - 1), {game.moves().back()}};
    if (at % 100 == 0) flipped.insert(at);
    audit.add(puzzle, mates != flipped.contains(at) ? tactics::Themes{"backRankMate"} : tactics::Themes(), at);
  }
  std::set<std::size_t> found;
  tactics::Themes passed_over;
  for (const auto& doubt : audit.doubts({"backRankMate", "fork"}, 1, 2, passed_over)) {
    found.insert(doubt.puzzle);
    CHECK(doubt.by_rule == !doubt.tagged);
    CHECK(doubt.votes >= 0.9);
  }
  CHECK(passed_over == tactics::Themes{"fork"});
  CHECK(found.contains(0));
  CHECK(found.size() >= 5);
  CHECK(std::includes(flipped.begin(), flipped.end(), found.begin(), found.end()));
}

}  // namespace blindspot
