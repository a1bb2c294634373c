#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "engine_bridge/uci/locate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/dialogue.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

using Lines = std::vector<std::string>;

std::string worked_example_position() { return fmt::format("position startpos moves {}\n", kWorkedExample); }

std::ptrdiff_t count_of(const Lines& lines, std::string_view part) {
  return std::count_if(lines.begin(), lines.end(), [&](const std::string& line) { return has(line, part); });
}

/// The program after its handshake. BLINDSPOT_TEST_ENGINE names another real engine to put behind it.
struct Gui {
  Gui() {
    if (const char* other = std::getenv("BLINDSPOT_TEST_ENGINE")) use_engine(other);
    options = join(program.ask("uci", "uciok"), "\n");
  }

  void use_engine(const std::string& path) { program.say("setoption name EnginePath value " + path); }
  Lines search(const std::string& commands) { return program.ask(commands, "bestmove"); }
  /// The human information just before `bestmove`.
  std::string comment(const std::string& commands) { return search(commands).rbegin()[1]; }
  /// Real Stockfish, with its process id written down.
  void use_traced_stockfish() { use_engine(box.script("traced engine", "echo $$ > engine.pid; exec stockfish")); }
  int engine_process() const { return std::stoi(box.read("engine.pid")); }

  Sandbox box;
  Dialogue program{box.script("program", "echo $$ > program.pid; exec blindspot")};
  std::string options;
};

}  // namespace

TEST_CASE_METHOD(Gui, "uci: our options and the engine's are offered, each once") {
  for (const char* name :
       {"EnginePath", "HumanRating", "MultiPV", "OnlyMoveGap", "UCI_Chess960", "Threads", "Hash", "UCI_ShowWDL"}) {
    CHECK(count_of(lines_of(options), fmt::format("option name {} type", name)) == 1);
  }
  CHECK_HAS(join(program.ask("setoption name HumanRating value lots\nisready", "readyok"), "\n"),
            "HumanRating must be a whole number");
}

TEST_CASE_METHOD(Gui, "uci: the sentence never recommends a move that is mated in three") {
  // Its lines are the first legal moves, each of which allows Qe8+ and mate.
  use_engine(box.fake_engine(""));
  const std::string said = comment("position fen 1qr3k1/bb2Qppp/p7/2N1R3/8/1P1p3P/P1P3p1/4R1K1 b - - 1 31\ngo depth 8");
  CHECK_HAS(said, "allows mate in 3, starting with Qe8+");
  CHECK_FALSE(has(said, "Best"));
}

TEST_CASE_METHOD(Gui, "uci: the sentence names a short mate that the engine overlooks") {
  use_engine(box.fake_engine(""));
  CHECK_HAS(comment("position fen 4k3/8/8/8/8/8/R5PP/1R4K1 w - - 0 50\ngo depth 8"), "Best Rb7");
}

TEST_CASE_METHOD(Gui, "uci: PlayLikeHuman draws its moves from the model, and keeps to searchmoves") {
  CHECK_HAS(options, "option name PlayLikeHuman type check default false");
  program.say("setoption name PlayLikeHuman value true\nsetoption name HumanRating value 1100");
  std::set<std::string> answers;
  // With this clock, a search that used it would outlast the test.
  for (int game = 0; game < 40; ++game)
    answers.insert(search("position startpos moves e2e4\ngo wtime 90000000 btime 90000000").back());
  CHECK(answers.size() > 2);
  CHECK(answers.contains("bestmove e7e5"));
  CHECK(search("position startpos\ngo depth 3 searchmoves h2h4").back() == "bestmove h2h4");
  CHECK(search("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3").back() == "bestmove (none)");
}

TEST_CASE_METHOD(Gui, "uci: the worked example gets its miss chance, at the rating asked for") {
  const auto miss_percent = [](const std::string& text) {
    return std::stoi(text.substr(text.find("only move, ") + 11));
  };
  const Lines lines = search(worked_example_position() + "go depth 14");
  const std::string& sentence = lines[lines.size() - 2];
  CHECK(sentence.starts_with("info string Best Qg6: only move, "));
  CHECK_HAS(sentence, "% of players rated 1500 miss it; ");
  CHECK_HAS(sentence, "; people play ");
  CHECK_HAS(sentence, "; engine settled at ply ");
  CHECK(lines.back().starts_with("bestmove f6g6"));
  CHECK(count_of(lines, "multipv 2") == 0);
  CHECK(count_of(lines, "{") == 0);
  CHECK(miss_percent(comment("setoption name humanrating value 2500\ngo depth 14")) < miss_percent(sentence));
  CHECK_HAS(comment("setoption name OnlyMoveGap value 600\ngo depth 10"), "Best Qg6: has good rivals, ");
}

TEST_CASE_METHOD(Gui, "uci: the lines are those that Stockfish itself gives") {
  use_engine(engine::locate_engine(""));
  const auto scored = [](const Lines& lines) {
    Lines kept;
    for (const std::string& line : lines) {
      if (has(line, " pv ")) kept.push_back(line.substr(0, line.find(" nps")) + line.substr(line.find(" pv ")));
    }
    return kept;
  };
  const std::string commands = "setoption name MultiPV value 3\nsetoption name UCI_ShowWDL value true\n" +
                               worked_example_position() + "go depth 9";
  CHECK(scored(search(commands)) == scored(Dialogue(engine::locate_engine("")).ask(commands, "bestmove")));
}

TEST_CASE_METHOD(Gui, "uci: the move just played is judged once the position before has been searched") {
  CHECK_FALSE(has(comment("position startpos moves f2f3 e7e5\ngo depth 8"), "last move"));
  CHECK_HAS(comment("position startpos moves f2f3 e7e5 g2g4\ngo depth 8"), "last move g4 was a blunder");
  CHECK_HAS(comment("position fen rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3\ngo depth 8"),
            "Checkmate; last move Qh4# was best");
}

TEST_CASE_METHOD(Gui, "uci: every form of go ends in one bestmove") {
  for (const char* go : {"depth 0", "nodes 1", "nodes 5000", "movetime 30", "wtime 0 btime -5",
                         "wtime 900 btime 900 winc 9 binc 9 movestogo 30"}) {
    CHECK_FALSE(has(search(fmt::format("position startpos\ngo {}", go)).back(), "0000"));
  }
  CHECK(search("go searchmoves a2a3 depth 5").back().starts_with("bestmove a2a3"));
  CHECK(comment("go depth 5 searchmoves a2a3").starts_with("info string Best of the given moves: a3"));
  CHECK(search("position fen 7k/8/6K1/8/8/8/8/5Q2 w\ngo mate 1").back().starts_with("bestmove f1f8"));
  CHECK(count_of(program.ask("position startpos\ngo ponder wtime 300 btime 300", "info depth 9"), "bestmove") == 0);
  CHECK(count_of(program.ask("isready", "readyok"), "bestmove") == 0);
  search("ponderhit");
  CHECK(count_of(program.ask("stop\nisready", "readyok"), "bestmove") == 0);
}

TEST_CASE_METHOD(Gui, "uci: a bad position is explained, and the next good one works") {
  for (const char* bad : {"fen 8/8/8/8/8/8/8/8 w - - 0 1", "startpos moves e2e4 e2e4", "fen k7/8/8/8/8/8/8/K7",
                          "fen kb6/pp6/8/8/NNNNNNNN/NNNNNNNN/8/K7 w", "nonsense", ""}) {
    Lines lines = program.ask(fmt::format("position {}\ngo infinite\nisready", bad), "readyok");
    CHECK(count_of(lines, "bestmove") == 0);  // only the host ends such a search
    lines.back() = search("stop").back();
    CHECK(lines.rbegin()[1].starts_with("info string "));
    CHECK(lines.back() == "bestmove 0000");
  }
  CHECK_FALSE(has(search("xyzzy\nposition fen 4k3/8/8/8/8/8/8/4K2N w KQkq - 0 1\ngo depth 3").back(),
                  "0000"));  // stale rights crash Stockfish
}

TEST_CASE_METHOD(Gui, "uci: a missing engine is explained, and can be put right") {
  use_engine("/no/such engine");
  const Lines lines = search("isready\ngo depth 1");
  CHECK_HAS(lines.rbegin()[1], "there is no program /no/such engine");
  CHECK(lines.back() == "bestmove 0000");
  use_engine("<empty>");
  CHECK_FALSE(has(search("go depth 1").back(), "0000"));
}

TEST_CASE_METHOD(Gui, "uci: an engine that dies is restarted with its options") {
  use_traced_stockfish();
  program.ask("setoption name UCI_ShowWDL value true\ngo infinite", "info depth 3");
  kill(engine_process(), SIGKILL);
  program.until("info string the engine died; starting it again");
  CHECK_HAS(program.until("info depth 3").back(), " wdl ");
  CHECK_FALSE(has(search("stop").back(), "0000"));
  kill(engine_process(), SIGKILL);  // while idle
  CHECK(count_of(search("go depth 2"), " wdl ") > 0);
}

TEST_CASE_METHOD(Gui, "uci: an engine that hangs or talks nonsense does not hang the host") {
  const std::string fault = GENERATE("crash", "illegal", "hang", "rubbish");
  use_engine(box.fake_engine(fault + " e2e4"));
  CHECK(search("position startpos moves e2e4\ngo infinite\nstop").back() == "bestmove 0000");
  CHECK_FALSE(has(search("position startpos\ngo depth 2").back(), "0000"));
}

TEST_CASE_METHOD(Gui, "uci: a failed ponder search keeps its bestmove until it is asked for") {
  use_engine(box.fake_engine("crash startpos"));
  program.ask("go ponder wtime 1000 btime 1000", "info string the engine died; starting");
  program.until("info string the engine died");
  CHECK(count_of(program.ask("isready", "readyok"), "bestmove") == 0);
  CHECK(search("ponderhit").back() == "bestmove 0000");
}

TEST_CASE_METHOD(Gui, "uci: another mate in one is no miss") {
  const std::string text = comment("position fen 6k1/5ppp/8/8/8/8/5PPP/R2Q2K1 w - - 0 30\ngo depth 5");
  CHECK(std::stoi(text.substr(text.find("miss chance ") + 12)) < 25);
}

TEST_CASE_METHOD(Gui, "uci: no engine is left behind") {
  use_traced_stockfish();
  program.ask("go infinite", "info depth 3");
  SECTION("quit") {
    program.say("quit");
    CHECK(count_of(program.rest(), "bestmove") == 1);
  }
  SECTION("a kill") { kill(std::stoi(box.read("program.pid")), SIGKILL); }
  SECTION("the end of input") {
    CHECK_HAS(box.run("printf 'setoption name EnginePath value ./traced engine\\ngo infinite\\n' | blindspot").out,
              "bestmove ");
  }
  CHECK(process_is_gone(engine_process()));
}

TEST_CASE_METHOD(Gui, "uci: XBoard's Polyglot does not wait for bestmove, and cuts text at keywords") {
  program.ask("position startpos\ngo infinite", "info depth 2");
  search("stop\n" + worked_example_position() + "go infinite");
  const std::string sentence = program.until("info string Best Qg6").back().substr(12);
  for (const char* keyword : {"time", "score", "depth", "nodes", "pv", "string"}) CHECK_FALSE(has(sentence, keyword));
  CHECK(search("stop").back().starts_with("bestmove f6g6"));
}

TEST_CASE_METHOD(Gui, "uci: Scid sends an empty move list, and shows text behind the line") {
  CHECK_FALSE(has(search("position startpos moves\ngo depth 3").back(), "0000"));
  const Lines lines = search("setoption name ScidComments value true\n" + worked_example_position() + "go depth 14");
  const auto last =
      std::find_if(lines.rbegin(), lines.rend(), [](const std::string& line) { return has(line, " pv "); });
  CHECK_HAS(*last, " {only move, ");
  CHECK(last->ends_with("% miss}"));
}

TEST_CASE_METHOD(Gui, "uci: PyChess stops when idle and twice, and sends bare FENs") {
  CHECK(program.ask("stop\nstop\nisready", "readyok").size() == 1);
  search("position fen rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq e6 0 2\ngo depth 8");
  program.ask("position fen rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq g3 0 2\ngo infinite",
              "info depth 9");
  CHECK_HAS(comment("stop\nstop"), "last move g4 was a blunder");
  CHECK(count_of(program.ask("isready", "readyok"), "bestmove") == 0);
}

TEST_CASE_METHOD(Gui, "uci: ChessX sends stop, setoption, position and go in one burst") {
  search("go infinite\nstop\nsetoption name MultiPV value 3\nsetoption name Hash value 8\n" +
         worked_example_position() + "go depth 5");
  const Lines lines = program.until("bestmove");
  CHECK(count_of(lines, "multipv 3") >= 5);  // Stockfish 19 may send a batch twice
  CHECK(count_of(lines, "multipv 3") == count_of(lines, "multipv 1"));
}

TEST_CASE_METHOD(Gui, "uci: Nibbler turns Chess960 on, and has a policy column") {
  const std::string commands =
      "setoption name UCI_Chess960 value true\nposition fen 3k4/7p/8/8/8/8/1r5P/R3K3 w Q - 0 1\ngo depth 9";
  const Lines plain = search(commands);
  CHECK(plain.back().starts_with("bestmove e1a1"));
  CHECK(count_of(plain, "info string e1") == 0);
  CHECK(count_of(search("setoption name NibblerPolicy value true\n" + commands), "info string e1a1 N: 0 (P: ") > 0);
  CHECK_FALSE(has(
      search("position fen 1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1 moves f1g1 f8b8\ngo depth 4").back(),
      "0000"));
}

TEST_CASE_METHOD(Gui, "uci: En Croissant repeats go, and wants whole batches in order") {
  program.say("setoption name MultiPV value 2\n" + worked_example_position());
  for (int repeat = 0; repeat < 2; ++repeat) {
    int seen = 0;
    int depth = 0;
    for (const std::string& line : search("go depth 6")) {
      if (!has(line, " pv ")) continue;
      if (seen % 2 == 0 && !line.starts_with(fmt::format("info depth {} ", depth))) ++depth;
      CHECK(line.starts_with(fmt::format("info depth {} ", depth)));
      CHECK_HAS(line, fmt::format(" multipv {} ", seen % 2 + 1));
      ++seen;
    }
    CHECK(depth == 6);
    CHECK(seen % 2 == 0);
  }
}

TEST_CASE_METHOD(Gui, "uci: Cute Chess gives one clock, and needs a scored line") {
  CHECK(count_of(search("ucinewgame\nposition startpos\ngo wtime 100"), " score ") > 0);
}

TEST_CASE_METHOD(Gui, "uci: python-chess keeps the last info string") {
  CHECK(comment("setoption name NibblerPolicy value true\ngo depth 4").starts_with("info string Best "));
}

TEST_CASE_METHOD(Gui, "uci: random commands get one bestmove for each go and one readyok for each isready") {
  const Lines commands{"go infinite",
                       "go depth 3",
                       "go",
                       "go ponder wtime 50 btime 50",
                       "go movetime 5",
                       "go nodes 0",
                       "go depth",
                       "go perft 2",
                       "go searchmoves e2e4 infinite",
                       "stop",
                       "stop",
                       "ponderhit",
                       "isready",
                       "isready",
                       "ucinewgame",
                       "uci",
                       "",
                       "debug on",
                       "setoption name Hash value 2",
                       "setoption name Threads value 2",
                       "setoption name Clear Hash",
                       "setoption name MultiPV value 4",
                       "setoption",
                       "setoption name UCI_Chess960 value true",
                       "setoption name Hash value -1",
                       "position startpos",
                       "position startpos moves e2e4 0000",
                       "position startpos moves f2f3 e7e5 g2g4 d8h4",
                       "position fen 8/8/8/8/8/8/8/8 w",
                       "position"};
  Random random(GENERATE(1, 2, 3));
  Lines sent;
  Lines received;
  for (int step = 0; step < 150; ++step) {
    sent.push_back(commands[random.below(commands.size())]);
    program.say(sent.back());
    if (sent.back() != "isready") continue;
    const Lines lines = program.until("readyok");  // also during a search
    received.insert(received.end(), lines.begin(), lines.end());
  }
  program.say("quit");
  for (const std::string& line : program.rest()) received.push_back(line);
  INFO(join(sent, "\n"));
  CHECK(count_of(received, "bestmove") ==
        std::count_if(sent.begin(), sent.end(), [](const auto& line) { return line.starts_with("go"); }));
  CHECK(count_of(received, "readyok") == count_of(sent, "isready"));
  CHECK(count_of(received, "the engine died") + count_of(received, "fell silent") == 0);
}

TEST_CASE_METHOD(Gui, "uci: go mate answers as soon as the best line mates") {
  use_engine(box.script("system", "exec stockfish"));
  CHECK(search("position fen r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4\ngo mate 1").back() ==
        "bestmove h5f7");
}

TEST_CASE_METHOD(Gui, "uci: unknown words are skipped") {
  CHECK(program.ask("joho isready", "readyok").size() == 1);
  CHECK(search("position startpos joho moves f2f3 e7e5 g2g4\njoho go depth 3").back() == "bestmove d8h4");
}

TEST_CASE_METHOD(Gui, "uci: more lines than the engine has are as many as it has") {
  use_engine(box.fake_engine(""));
  const Lines lines = search("setoption name MultiPV value 10\ngo depth 1");
  CHECK(count_of(lines, "Fake searches at most 9 lines") == 1);
  CHECK(count_of(lines, " pv ") == 9);
}

TEST_CASE_METHOD(Gui, "uci: the last sentence names the bestmove, wherever the search ends") {
  if (GENERATE(false, true)) program.say("setoption name Skill Level value 0");
  for (int nodes = 500; nodes <= 8000; nodes += 500) {
    const Lines lines = search(fmt::format("ucinewgame\nposition startpos\ngo nodes {}", nodes));
    const std::string san = to_san(Position(), *parse_uci(Position(), words(lines.back())[1]));
    CHECK_HAS(lines.rbegin()[1].substr(0, lines.rbegin()[1].find(';')), ' ' + san);
  }
}

}  // namespace blindspot
