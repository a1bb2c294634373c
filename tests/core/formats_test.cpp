#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/commented_score.hpp"
#include "core/analysis/score.hpp"
#include "core/base/error.hpp"
#include "core/base/expected.hpp"
#include "core/base/random.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/date.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/names.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/pgn_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"

namespace blindspot {
namespace {

using Strings = std::vector<std::string>;

std::vector<Expected<Game, formats::Refusal>> read_games(const std::string& text) {
  formats::PgnReader reader(formats::memory_source(text));
  std::vector<Expected<Game, formats::Refusal>> games;
  while (const auto record = reader.next()) games.push_back(formats::parse_game(*record));
  return games;
}

/// Each game's moves, or the line and cause of its refusal.
Strings outline(const std::string& text) {
  Strings lines;
  for (const auto& game : read_games(text)) {
    lines.push_back(game ? to_uci(game->history().moves(), game->variant)
                         : std::to_string(game.failure().line) + ": " + game.cause());
  }
  return lines;
}

Variation random_line(Random& random, const History& from, int depth) {
  const Strings comments{"plain", "[%clk 0:01:02] two\n\nparagraphs", "a { brace", "1-0 (not a result) $1 ;", "Grün ♞",
                         ""};
  Variation line;
  if (random.chance(0.3)) line.comments_before.push_back(comments[random.below(comments.size())]);
  for (std::size_t ply = 0; ply < from.plies(); ++ply) {
    GameMove& node = line.moves.emplace_back(GameMove{from.moves()[ply]});
    if (random.chance(0.2)) node.glyphs.push_back(static_cast<Glyph>(random.below(256)));
    while (random.chance(0.2)) node.comments.push_back(comments[random.below(comments.size())]);
    while (depth > 0 && random.chance(0.1)) {
      node.alternatives.push_back(random_line(
          random, from.last(from.plies() - ply).first(std::min<std::size_t>(4, from.plies() - ply)), depth - 1));
      if (random.chance(0.3)) node.alternatives.back().comments_after.emplace_back("after");
    }
  }
  return line;
}

bool same_line(const Variation& a, const Variation& b) {
  const auto same_move = [](const GameMove& x, const GameMove& y) {
    return x.move == y.move && x.glyphs == y.glyphs && x.comments == y.comments &&
           std::equal(x.alternatives.begin(), x.alternatives.end(), y.alternatives.begin(), y.alternatives.end(),
                      same_line);
  };
  return a.comments_before == b.comments_before && a.comments_after == b.comments_after &&
         std::equal(a.moves.begin(), a.moves.end(), b.moves.begin(), b.moves.end(), same_move);
}

Strings cells_of(const std::string& text) {
  formats::CsvReader reader(formats::memory_source(text), std::array<std::string_view, 2>{"moves", "time_control"});
  Strings found;
  while (const auto row = reader.next()) {
    found.push_back(*row ? std::string((**row)["moves"]) + '|' + std::string((**row)["time_control"]) : row->cause());
  }
  return found;
}

}  // namespace

TEST_CASE("a game written as PGN reads back with every tag, comment, glyph and variation") {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    const History moves = random_game(random, round % 2 == 0 ? Variant::Standard : Variant::Chess960, 40);
    Game game{{{"Event", R"(a "quoted" \ back] slash\)"}, {"FEN", to_fen(moves.start(), moves.variant())}},
              moves.start()};
    game.main_line = random_line(random, moves, 3);
    INFO(formats::to_pgn(game));
    const auto games = read_games(formats::to_pgn(game) + formats::to_pgn(game));
    REQUIRE(games.size() == 2);
    REQUIRE(games[1]);
    REQUIRE(games[1]->tag("Event") == game.tag("Event"));
    REQUIRE(games[1]->start.repeats(game.start));
    REQUIRE(same_line(games[1]->main_line, game.main_line));
  }
}

TEST_CASE("PGN is read as people save it") {
  const std::string text =
      GENERATE(as<std::string>(), "1.e4 e5 2.Nf3 Nc6", "\xEF\xBB\xBF[A \"b\"]\r\n\r\n1. e4 e5\r2. Nf3 Nc6 *",
               "My games of 2024\n\n[A \"b\"] 1. e4 e5 2. Nf3 Nc6 ½–½", "1. e2-e4 e7–e5 2. g1f3 2… Nb8-c6",
               "1.\u00A0e4 e5 2. ♘f3 ♞c6", "1. e4 e5 2. Sf3 Sc6", "1. e4 e5 2. Cf3 Cc6",
               "1. e4! e5 +/= 2. Nf3!?± Nc6$2 1-0 1-0", "[A \"x\"]\n\n[B \"y\"]\n1. e4 {1-0\n\n} e5 ; d4\n2. Nf3 Nc6",
               "[Variant \"from POSITION\"]\n%escape\n1. e4 (1. d4 d5 *) 1. ... e5 2. Nf3 Nc6",
               std::string("\xFF\xFE"
                           "e\0"
                           "4\0 \0e\0"
                           "5\0 \0N\0f\0"
                           "3\0 \0N\0c\0"
                           "6\0",
                           28));
  CHECK(outline(text) == Strings{"e2e4 e7e5 g1f3 b8c6"});
}

TEST_CASE("the language of the piece letters is chosen for the whole game") {
  const std::string start = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"]\n";
  CHECK(outline(start + "1. Rd1 Ke7") == Strings{"a1d1 e8e7"});
  CHECK(outline(start + "1. Rd1 Re7 2. Ta2") == Strings{"e1d1 e8e7 a1a2"});  // French: R is the king
}

TEST_CASE("a game that cannot be read is named, and its neighbours are not harmed") {
  const auto [bad, cause] = GENERATE(table<std::string, std::string>({
      {"1. e4 e5\n2. Ke3 *", "7: illegal move 2. Ke3"},
      {"1. e4 (1. d5) *", "6: illegal move 1. d5 in a variation"},
      {"1. e4 { never closed\n", "6: a comment is never closed"},
      {"1. e4 (1. d4 *", "6: a variation is never closed"},
      {"1. e4 ) *", "6: a ) closes no variation"},
      {"1. e4 hello *", "6: \"hello\" is not a move"},
      {"[Variant \"Atomic\"] 1. e4 *", "4: the variant \"Atomic\" is not supported"},
      {"[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"] *", "4: illegal position: the board is empty"},
  }));
  CHECK(outline("[Event \"a\"]\n1. d4 *\n\n[Event \"b\"]\n\n" + bad + "\n[Event \"c\"]\n1. c4 {x} *\n") ==
        Strings{"d2d4", cause, "c2c4"});
}

TEST_CASE("games are told apart without results, moves or tags") {
  CHECK(outline("[Event \"a\"]\n1. d4\n[Event \"b\"]\n1. c4") == Strings{"d2d4", "c2c4"});
  CHECK(outline("[White \"a\"]\n\n[White \"b\"]\n\n1. c4") == Strings{"", "c2c4"});
  CHECK(outline("1. d4 d5 2. c4\n\n1. e4 e5\n") == Strings{"d2d4 d7d5 c2c4", "e2e4 e7e5"});
  CHECK(outline("1. d4 d5 2. c4\n1. e4 e5\n") == Strings{"d2d4 d7d5 c2c4", "e2e4 e7e5"});
  CHECK(outline("1. e4\n{long}\n1... e5\n1. d4 d5\n1. c4") == Strings{"e2e4 e7e5", "d2d4 d7d5", "c2c4"});
  CHECK(outline("e4 (1. d4 d5 2. c4)\n1... e5") == Strings{"e2e4 e7e5"});
  CHECK(outline("[FEN \"4k3/8/8/8/8/8/8/R3K3 b\"] 0... Kd7 1. Ra7+\n1... Kd6") == Strings{"e8d7 a1a7 d7d6"});
  CHECK(read_games("[White \"a\"]\n\n[Event \"b\"]\n[White \"c\"]\n1. e4 *")[1]->tag("Event") == "b");
  const auto remarks = read_games("1. d4 1-0\n{on the first}\n\n{on the second}\n[Event \"b\"]\n1. c4 *");
  CHECK(remarks[0]->main_line.moves[0].comments == Strings{"on the first"});
  CHECK(remarks[1]->main_line.comments_before == Strings{"on the second"});
  CHECK(outline("1. d4 1-0 1. e4 0-1") == Strings{"d2d4", "e2e4"});
}

TEST_CASE("what is legal but looks mistyped is read, and said") {
  const auto doubt = [](const std::string& text) {
    const auto doubts = read_games(text)[0]->doubts;
    return doubts.empty() ? "" : doubts[0].text;
  };
  CHECK(doubt("1. e4 e5 2. Nf3 3. d5") == "move 2 is numbered 3; is a move missing?");
  CHECK(doubt("1. e4 e5 2. Nxf3") == "\"Nxf3\" was read as 2. Nf3");
  CHECK(doubt("1. e4 e5 2. Re2") == "\"Re2\" was read as 2. Ke2");
  CHECK_HAS(doubt("[Result \"0-1\"] 1. e4 1-0"), "the Result tag says 0-1");
  CHECK(doubt("1. e4 e5 2. Re2 Cc6").empty());
  CHECK(doubt("[FEN \"4k3/8/8/8/8/8/8/R3K3 b\"] 30... Kd7 (30... Kd8 31. Ra8+) 31. Ra7+").empty());
}

TEST_CASE("names are compared in any letter case") {
  CHECK(formats::fold_case("MÜLLER ŁUKASZ Šž КАРПОВ") == "müller łukasz šž карпов");
  CHECK(formats::fold_case("Mu\u0308ller,\u00A0Anna") == "müller, anna");  // as a Mac and a web page may write it
  CHECK(formats::fold_case("Muller") != formats::fold_case("Müller"));
  CHECK(formats::bare_letters("Ren\xE9 Müller") == "rene muller");
}

TEST_CASE("endless nesting is refused, not followed") {
  std::string text = "1. e4 ";
  for (int depth = 0; depth < 50'000; ++depth) text += "(1. d4 ";
  CHECK(outline(text) == Strings{"1: variations are nested more than 200 deep"});
}

TEST_CASE("Windows-1252 becomes UTF-8") {
  CHECK(read_games("[White \"Gr\xFCn \x80 é\"] *")[0]->tag("white") == "Grün € é");
}

TEST_CASE("gzip and zstd are unpacked, and a cut is reported") {
  // What gzip makes of two short games, one after the other.
  const std::string two = std::string(
                              "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\x33\xD4\x53\x48"
                              "\x31\x51\xD0\xE2\x02\x00\xD0\x16\x63\x10\x08\x00\x00\x00",
                              28) +
                          std::string(
                              "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\x33\xD4\x53\x48"
                              "\x36\x51\xD0\xE2\x02\x00\xC0\xCA\x43\xA2\x08\x00\x00\x00",
                              28);
  // A frame with one raw block, as the format's specification lays it out.
  const std::string frame = std::string("\x28\xB5\x2F\xFD\x20\x08\x41\0\0", 9) + "1. d4 *\n";
  CHECK(outline(two) == Strings{"d2d4", "c2c4"});
  CHECK(outline(frame + frame) == Strings{"d2d4", "d2d4"});
  for (const std::string& whole : {two, frame}) {
    CHECK_THROWS_WITH(outline(whole.substr(0, whole.size() - 3)), "the compressed file is cut short");
  }
}

TEST_CASE("ratings, clocks, speeds and evaluations come from tags and comments") {
  const auto games = read_games(
      "[WhiteElo \"?\"][BlackElo \"1620\"][TimeControl \"180+2\"]\n"
      "1. e4 {[%eval 0.3,18] [%clk 0:02:03.5]} e5 {[%eval #-2]} 2. d4 *");
  const Game& game = *games[0];
  CHECK_FALSE(tagged_rating(game, Color::White));
  CHECK(tagged_rating(game, Color::Black) == 1620);
  CHECK(speed(game) == Speed::Blitz);
  CHECK(TimeControl::parse("40/7200:3600")->speed() == Speed::Classical);
  CHECK(TimeControl::parse("1/259200")->speed() == Speed::Correspondence);
  CHECK(clock_before(game, 2) == 123.5);
  CHECK_FALSE(clock_before(game, 1));
  CHECK(analysis::commented_score(game.main_line.moves[0])->seen_by(Color::Black) == analysis::Score::centipawns(-30));
  CHECK(analysis::commented_score({.comments = {"[%eval 25,16]"}})->text() == "0.25");
  CHECK(analysis::commented_score(game.main_line.moves[1])->seen_by(Color::Black) == analysis::Score::mate_in(2));
  CHECK(sortable_date("2024-5-7") == "2024.05.07");
  CHECK_FALSE(sortable_date("07.05.2024"));
}

TEST_CASE("CSV is read as spreadsheets save it") {
  const std::string text =
      GENERATE(as<std::string>(), "moves,time_control\ne2e4,60+1",
               "sep=;\r\nTitle\r\n\r\nTime Control;MOVES;\r\n;;\r\n 60+1 ;\"e2e4\";\r\n",
               "\xEF\xBB\xBFx\tmoves\ttime_control\n\"a\n\"\"b\"\te2e4\t60+1\nx\tmoves\ttime_control\n");
  CHECK(cells_of(text) == Strings{"e2e4|60+1"});
}

TEST_CASE("a CSV row that does not fit is refused, and a file without the columns fails") {
  CHECK(cells_of("moves,time_control\na\nb,c\n") == Strings{"the row has 1 cells, but the header has 2", "b|c"});
  CHECK_THROWS_AS(cells_of("a,b\n"), IoError);
  CHECK_THROWS_AS(cells_of("moves,Moves,time_control\n"), IoError);
}

TEST_CASE("text in CSV cannot become a formula, and reads back unchanged") {
  CHECK(formats::csv_line(Strings{"=1+1", "-57", "-", "@x,y"}) == "'=1+1,-57,-,\"'@x,y\"\n");
  for (const std::string cell : {"=cmd()", "'=x", "'plain", "a\"b,c", "+a;b", "two\nlines"}) {
    CHECK(cells_of("moves,time_control\n" + formats::csv_line(Strings{cell, "1"})) == Strings{cell + "|1"});
  }
}

}  // namespace blindspot
