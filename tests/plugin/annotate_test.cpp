#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>

#include "core/base/text.hpp"
#include "engine_bridge/uci/locate.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/dialogue.hpp"
#include "tests/support/results.hpp"

namespace blindspot {
namespace {

std::string game_from(const std::string& fen, const std::string& moves) {
  return fmt::format("[Event \"t\"]\n[SetUp \"1\"]\n[FEN \"{}\"]\n\n{} *\n\n", fen, moves);
}

/// The moves of the one game in `pgn`, annotated.
Json moves_of(const Sandbox& box, const std::string& pgn, const std::string& flags = "") {
  box.write("in.pgn", pgn);
  return json_lines(output_of(box, "blindspot annotate in.pgn --format jsonl " + flags)).at(0)["moves"];
}

std::string annotated(const Sandbox& box, const std::string& pgn, const std::string& flags = "--depth 10") {
  box.write("in.pgn", pgn);
  return output_of(box, "blindspot annotate in.pgn " + flags);
}

std::string opera_game() { return Sandbox().run("cat '" + source_path("docs/opera-game.pgn").string() + "'").out; }

}  // namespace

TEST_CASE("the worked example's only move is hard, and a recapture is not") {
  const Sandbox box;
  const std::string flags = GENERATE("", "--exact", "--model thesis");
  const Json moves = moves_of(box, std::string(kWorkedExamplePgn), flags);
  CHECK(moves[11]["best"] == "f6g6");
  CHECK(moves[11]["only_move"] == true);
  CHECK(moves[11]["missed"] == true);
  CHECK(moves[11]["p_miss"] > 0.3);
  CHECK(moves[11]["lines"][0]["eval"]["cp"].get<int>() < -200);
  CHECK(moves[12]["only_move"] == true);
  CHECK(moves[12]["missed"] == false);
  CHECK(moves[12]["p_miss"].get<double>() < 0.3);
  for (const char* key :
       {"ply", "san", "uci", "eval", "best", "judgement", "only_move", "missed", "p_miss", "depth", "nodes", "lines"}) {
    for (const Json& move : moves) CHECK(move.contains(key));
  }
  const std::string pgn = annotated(box, std::string(kWorkedExamplePgn), flags);
  CHECK_HAS(join(words(pgn), " "), "Only move: Qg6, which attacks the bishop on d3 and the pawn on g2 at once");
  CHECK_HAS(join(words(pgn), " "), "players rated 1500 on Lichess miss it.");
  CHECK_HAS(join(words(pgn), " "), "( 6... Qg6 ");
  CHECK_FALSE(has(pgn, "$1"));  // no praise for the recapture
}

TEST_CASE("exact searches equal a bare dialogue with Stockfish, whatever the jobs") {
  const Sandbox box;
  const Json moves = moves_of(box, opera_game(), "--exact --depth 9 --no-cache --jobs 1");
  CHECK(moves_of(box, opera_game(), "--exact --depth 9 --no-cache --jobs 3") == moves);
  Dialogue stockfish(engine::locate_engine(""));
  stockfish.say("setoption name MultiPV value 2");
  std::string played;
  for (const Json& move : moves) {
    const auto lines = stockfish.ask("ucinewgame\nposition startpos moves" + played + "\ngo depth 9", "bestmove");
    const auto clamped_score = [&](std::size_t from_end) {
      const auto all = words(lines[lines.size() - from_end]);
      const auto kind = std::find(all.begin(), all.end(), "score") + 1;
      return std::clamp(*parse_number<int>(kind[1]) * (*kind == "mate" ? 1000 : 1), -500, 500);
    };
    const bool two_lines = has(lines[lines.size() - 2], "multipv 2");
    CHECK(move["best"] == std::string(words(lines.back())[1]));
    CHECK(move["only_move"] == (two_lines && clamped_score(3) - clamped_score(2) > 150));
    played += ' ' + move["uci"].get<std::string>();
  }
}

TEST_CASE("faults of other analysers: mates, stalemates and lopsided starts") {
  const Sandbox box;
  const std::string flags = GENERATE("", "--exact");
  CHECK_HAS(annotated(box, "1. f3 e5 2. g4", flags), "g4 $4\n{ [%eval #-1] ");

  const std::string queen_ending = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1";
  const Json mate = moves_of(box, game_from(queen_ending, "1. Qf8#"), flags)[0];
  CHECK(mate["judgement"].is_null());
  CHECK(mate["eval"].is_null());
  const Json stalemate = moves_of(box, game_from(queen_ending, "1. Qf7"), flags)[0];
  CHECK(stalemate["judgement"] == "blunder");
  CHECK(stalemate["eval"].is_null());

  const Json odds =
      moves_of(box, game_from("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1", "1... e5"), flags)[0];
  CHECK(odds["lines"][0]["eval"]["cp"] > 500);
  CHECK(odds["eval"]["cp"] > 500);
  CHECK(odds["judgement"].is_null());

  CHECK(moves_of(box, game_from("8/8/2k5/8/8/8/8/K3Q3 w - - 0 1", "1. Kb2"), flags)[0]["judgement"].is_null());
}

TEST_CASE("faults of other analysers: repetition, with a warm cache too") {
  const Sandbox box;
  const std::string start = "6k1/5pp1/7p/8/8/7P/5PP1/3Q2K1 w - - 0 1";
  CHECK(moves_of(box, game_from(start, "1. Qd2 Kh7 2. Qd1")).back()["eval"]["cp"] > 200);
  for (int run = 0; run < 2; ++run) {
    const Json last = moves_of(box, game_from(start, "1. Qd2 Kh7 2. Qd1 Kg8 3. Qd2 Kh7 4. Qd1")).back();
    CHECK(last["eval"]["cp"] == 0);
    CHECK(last["judgement"] == "blunder");
  }
}

TEST_CASE("faults of other analysers: castling") {
  const Sandbox box;
  const Json shuffled =
      moves_of(box, game_from("1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1", "1. O-O O-O-O"), "--depth 8");
  CHECK(shuffled[0]["uci"] == "f1g1");
  CHECK(shuffled[1]["uci"] == "f8b8");
  for (const std::string spelling : {"O-O-O+", "0-0-0", "e1c1", "e1a1"}) {
    const Json move = moves_of(box, game_from("3k4/7p/8/8/8/8/1r5P/R3K3 w Q - 0 1", "1. " + spelling))[0];
    CHECK(move["best"] == "e1c1");
    CHECK(move["judgement"].is_null());
    CHECK(move["missed"] == false);
  }
}

TEST_CASE("faults of other analysers: an empty board, and games with few or no moves") {
  const Sandbox box;
  box.write("in.pgn", "[Event \"a\"]\n\n1. d4 d5 0-1\n\n" + game_from("8/8/8/8/8/8/8/8 w - - 0 1", "") +
                          "[Event \"c\"]\n\n*\n\n1. e4 -- 2. d4 *");
  const Ran ran = box.run("blindspot annotate in.pgn --format jsonl --depth 6 --summary");
  CHECK(ran.status == 3);
  CHECK_HAS(ran.err, "in.pgn:5: game 2 refused: illegal position: the board is empty");
  CHECK_FALSE(has(ran.err, "nan"));
  const auto games = json_lines(ran.out);
  REQUIRE(games.size() == 3);
  CHECK(games[0]["accuracy"]["black"] > 50);
  CHECK(games[1]["index"] == 3);
  CHECK(games[1]["moves"].empty());
  CHECK(games[1]["accuracy"]["white"].is_null());
  CHECK(games[2]["moves"][1]["uci"] == "0000");
}

TEST_CASE("the user's notes stay, a second run adds nothing, and stripping removes only ours") {
  const Sandbox box;
  const std::string original =
      "[Event \"t\"]\n\n{intro} 1. e4 {[%clk 0:05:00] my note} e5 (1... c5 {side line}) 2. Nf3 $1 {[%eval 9.99]} "
      "f6 $5 {Blunder. Mine.} 3. Nxe5 fxe5 $16 (3... Qe7) {after} 4. Qh5+ Ke7 5. a3 *";
  box.write("original.pgn", original);
  const std::string clean = output_of(box, "blindspot convert original.pgn");
  const std::string once = annotated(box, original);
  for (const char* kept :
       {"{ [%clk 0:05:00] my note }", "{ side line }", "Nf3 $1", "[%eval 9.99]", "f6 $5", "{ after }"})
    CHECK_HAS(once, kept);
  CHECK_HAS(once, "a3 $4");
  CHECK(annotated(box, once) == once);
  CHECK(annotated(box, once, "--depth 6 --rating 900") == annotated(box, original, "--depth 6 --rating 900"));
  CHECK(annotated(box, once, "--strip") == clean);

  SECTION("after another program has joined and wrapped the comments") {
    std::string merged = once;
    replace_all(merged, "} {", "");
    replace_all(merged, "}\n{", "");
    replace_all(merged, "players rated", "players\nrated");
    CHECK(annotated(box, merged, "--strip") == clean);
  }
  SECTION("words that the user adds to ours, or changes, become theirs") {
    std::string edited = join(words(once), " ");
    replace_all(edited, "{ intro } { ", "{ intro } { I say: ");
    replace_all(edited, "Blunder. a3 misses", "Blunder. a3, of course, misses");
    replace_all(edited, "e5 { [%eval ", "e5 { [%eval 1");
    const std::string stripped = annotated(box, edited, "--strip");
    CHECK_HAS(join(words(stripped), " "), "1... e5 { [%eval 10.");
    CHECK_HAS(stripped, "{ I say: }");
    CHECK_HAS(join(words(stripped), " "), "Blunder. a3, of course, misses");
    CHECK_FALSE(has(stripped, "[%bs"));
  }
}

TEST_CASE("hard finds are praised, traps and missed mates are named, and pgn-extract reads it all") {
  const Sandbox box;
  const std::string opera = annotated(box, opera_game(), "");
  CHECK_HAS(opera, "Qb8+ $1");
  const std::string slow = annotated(box, game_from("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "1. Ra2"));
  CHECK_HAS(slow, "Ra2 misses mate with Ra8#.");
  CHECK_FALSE(has(slow, "Ra2 $"));
  const auto note = [&](const std::string& pgn, std::size_t ply, const std::string& flags = "") {
    return moves_of(box, pgn, flags)[ply]["note"].get<std::string>();
  };
  CHECK(moves_of(box, opera_game())[28]["judgement"].is_null());  // Stockfish 17 sees the mate only a move later
  CHECK_HAS(note(opera_game(), 30), "Only move: Qb8+, which leads to mate in 2.");
  CHECK_HAS(note(game_from("6k1/5ppp/3n4/8/8/8/3R1PPP/6K1 b - - 0 1", "1... h6"), 0, "--only-move-gap 20"),
            "Best defence: ");
  const std::string elephant_trap = note("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. e3", 10);
  CHECK_HAS(elephant_trap, "The natural Nxd5, chosen by ");
  CHECK_HAS(elephant_trap, " in 10 players rated 1500 on Lichess, loses a knight for a pawn to Nxd5.");
  CHECK_HAS(note(game_from("6k1/6p1/7p/3n1p2/1ppr4/6PP/P1B2P2/RN3K2 w - - 0 30", "30. Ke2"), 0),
            "gives up the lead after Rd1+.");
  box.write("all.pgn", opera + slow);
  const Ran extracted = box.run("pgn-extract -s all.pgn");
  CHECK(extracted.err.empty());
  CHECK_HAS(extracted.out, "Rd8#");
  CHECK_HAS(extracted.out, "Ra2");
}

TEST_CASE("a player's name chooses games and moves") {
  const Sandbox box;
  const auto game = [](const char* white, const char* black, const char* date, const char* control) {
    return fmt::format(
        "[Event \"t\"][White \"{}\"][Black \"{}\"][Date \"{}\"][TimeControl \"{}\"]\n1. f3 e5 2. g4 a6 *\n\n", white,
        black, date, control);
  };
  box.write("in.pgn", game("Me", "A", "2024.03.01", "60+0") + game("A", "B", "2024.02.01", "300+0") +
                          game("B", "me too", "2024.01.01", "300+0"));
  const auto games = json_lines(
      output_of(box, "cat in.pgn | blindspot annotate - --format jsonl --depth 6 --player ME --player 'Me Too'"));
  REQUIRE(games.size() == 2);
  CHECK(games[0]["moves"][2]["judgement"] == "blunder");
  CHECK(games[0]["moves"][3]["judgement"].is_null());
  CHECK(games[1]["moves"][2]["judgement"].is_null());
  CHECK(games[1]["moves"][3]["missed"] == true);

  const auto chosen = [&](const std::string& flags) {
    std::string indices;
    for (const Json& one : json_lines(output_of(box, "blindspot convert in.pgn --format jsonl " + flags)))
      indices += one["index"].dump();
    return indices;
  };
  CHECK(chosen("--last 2") == "12");
  CHECK(chosen("--since 2024-02-01") == "12");
  CHECK(chosen("--speed blitz,rapid") == "23");
  CHECK(chosen("--speed blitz --player B --last 1") == "2");
  CHECK(chosen("--first 1") == "1");
  const Ran nobody = box.run("blindspot annotate in.pgn --player You");
  CHECK(nobody.status == 1);
  CHECK_HAS(nobody.err, "\"B\" (2), \"A\" (2), ");
}

}  // namespace blindspot
