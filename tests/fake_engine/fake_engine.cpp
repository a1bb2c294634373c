// A UCI engine that fails on cue. It knows the rules and nothing more: its lines are the first legal moves.
//
//     blindspot-fake-engine [FAULT TRIGGER [once]]
//
// FAULT strikes at a `go` whose position command holds TRIGGER; with `once`, only in the first process to meet it.
// Every command is added to fake.log, and the process id to fake.pids, in the working folder.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot {
namespace {

void say(const std::string& line) { std::cout << line << std::endl; }

/// The text between two words, either of which may be absent.
std::string between_words(const std::string& line, const std::string& first, const std::string& second) {
  const auto start = line.find(first);
  if (start == std::string::npos) return {};
  const std::string rest = line.substr(start + first.size());
  return rest.substr(0, rest.find(second));
}

void fail(const std::string& fault) {
  if (fault == "refuse") say("info string CRITICAL ERROR: Command `go` failed. Reason: Unsupported position.\n");
  if (fault == "crash" || fault == "refuse") _exit(1);
  if (fault == "mute") return;  // ignores this `go`, and answers everything else
  if (fault == "illegal") return say("info depth 1 multipv 1 score cp 5 pv a1a1\nbestmove a1a1");
  if (fault == "scoreless") return say("bestmove 0000");
  while (true) {
    if (fault == "rubbish") say("\x01\xFF the quick brown fox");
    usleep(1000);
  }
}

void search(const std::string& position, const std::string& go, int lines) {
  const auto history =
      History::parse(between_words(position, "fen ", " moves"), between_words(position, "moves ", "\n"));
  const auto among = between_words(go, "searchmoves ", "\n");
  std::vector<std::string> moves;
  for (const Move move : legal_moves(history->current())) {
    const std::string text = to_uci(move, history->variant());
    if (among.empty() || among.find(text) != std::string::npos) moves.push_back(text);
  }
  const int depth = parse_number<int>(between_words(go, "depth ", " ")).value_or(3);
  for (int iteration = 1; iteration <= depth; ++iteration) {
    for (int rank = 0; rank < std::min(lines, static_cast<int>(moves.size())); ++rank) {
      say(fmt::format("info depth {} multipv {} score cp {} nodes {} pv {}", iteration, rank + 1, -10 * rank,
                      100 * iteration, moves[rank]));
    }
  }
  say("bestmove " + (moves.empty() ? "(none)" : moves[0]));
}

void serve(const std::vector<std::string>& arguments) {
  std::ofstream("fake.pids", std::ios::app) << getpid() << '\n';
  std::string position = "position startpos";
  int lines = 1;
  for (std::string line; std::getline(std::cin, line) && line != "quit";) {
    std::ofstream("fake.log", std::ios::app) << line + '\n';
    if (line == "uci") {
      say("id name Fake\noption name MultiPV type spin default 1 min 1 max 9\noption name Hash type spin default 16 "
          "min 1 max 99\nuciok");
    } else if (line == "isready") {
      say("readyok");
    } else if (line.starts_with("setoption name MultiPV")) {
      lines = std::stoi(between_words(line, "value ", " "));
    } else if (line.starts_with("position")) {
      position = line;
    } else if (line.starts_with("go")) {
      const bool triggered = arguments.size() >= 2 && position.find(arguments[1]) != std::string::npos;
      if (triggered && (arguments.size() == 2 || std::filesystem::create_directory("fake.struck"))) {
        fail(arguments[0]);
      } else {
        search(position, line, lines);
      }
    }
  }
}

}  // namespace
}  // namespace blindspot

int main(int argc, char** argv) {
  try {
    blindspot::serve({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
