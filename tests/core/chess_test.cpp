#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/tactics/exchange.hpp"
#include "engine_bridge/uci/locate.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/dialogue.hpp"
#include "tests/support/test_files.hpp"

namespace blindspot {
namespace {

std::size_t perft(const Position& position, int depth) {
  const auto moves = legal_moves(position);
  if (depth == 1) return moves.size();
  std::size_t leaves = 0;
  for (const Move move : moves) leaves += perft(position.after(move), depth - 1);
  return leaves;
}

std::string read_as(std::string_view fen, std::string_view san) {
  const auto move = parse_san(game_of(fen).current(), san);
  return move ? to_uci(*move, Variant::Standard) : move.cause();
}

std::string castling_of(std::string_view fen, Variant variant = Variant::Standard) {
  return std::string(words(to_fen(*parse_fen(fen, variant), CastlingLetters::Shredder))[2]);
}

}  // namespace

TEST_CASE("move generation matches Stockfish's perft along random games") {
  Dialogue stockfish(engine::locate_engine(""));
  Random random(7);
  for (int round = 0; round < 40; ++round) {
    const Variant variant = round % 2 == 0 ? Variant::Standard : Variant::Chess960;
    stockfish.say(std::string("setoption name UCI_Chess960 value ") + (round % 2 == 0 ? "false" : "true"));
    const History game = random_game(random, variant, 160);
    for (std::size_t ply = 0; ply <= game.plies(); ply += 3) {
      const History now = game.first(ply);
      std::map<std::string, std::size_t> theirs;
      for (const std::string& line : stockfish.ask(engine::position_command(now) + "\ngo perft 2", "Nodes searched")) {
        const auto parts = split(line, ':');
        if (parts.size() == 2 && parts[0].size() <= 5) theirs.emplace(parts[0], std::stoul(std::string(parts[1])));
      }
      std::map<std::string, std::size_t> ours;
      for (const Move move : legal_moves(now.current()))
        ours[to_uci(move, variant)] = perft(now.current().after(move), 1);
      INFO(engine::position_command(now));
      REQUIRE(ours == theirs);
    }
  }
}

TEST_CASE("move generation matches the published perft files") {
  const auto folder = real_data("formats");
  if (!folder) return;
  int checked = 0;
  const auto check = [&](const std::string& fen, int depth, std::size_t leaves) {
    const auto position = parse_fen(fen, Variant::Chess960);
    if (leaves > 400'000 || depth == 0) return;
    INFO(fen << " to depth " << depth);
    REQUIRE(position);
    CHECK(perft(*position, depth) == leaves);
    ++checked;
  };
  for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder)) {
    if (!has(entry.path().filename().string(), "perft")) continue;
    std::ifstream file(entry.path());
    std::string fen;
    for (std::string line; std::getline(file, line);) {
      const auto parts = split(line, ';');
      if (line.starts_with("epd ")) fen = line.substr(4);
      if (parts.size() > 1) fen = parts[0];
      for (const auto part : line.starts_with('#') ? std::vector<std::string_view>() : parts) {
        const auto w = words(part);
        if (w.size() == 3 && w[0] == "perft") check(fen, *parse_number<int>(w[1]), *parse_number<std::size_t>(w[2]));
        if (w.size() == 2 && w[0].starts_with('D'))
          check(fen, *parse_number<int>(w[0].substr(1)), *parse_number<std::size_t>(w[1]));
      }
    }
  }
  CHECK(checked > 6000);
}

TEST_CASE("FEN, SAN and UCI moves read back as they were written") {
  Random random(11);
  for (int round = 0; round < 60; ++round) {
    const History game = random_game(random, round % 2 == 0 ? Variant::Standard : Variant::Chess960, 120);
    for (const Position& position : game.positions()) {
      INFO(to_fen(position));
      REQUIRE(parse_fen(to_fen(position), game.variant())->repeats(position));
      REQUIRE(parse_fen(to_fen(position, game.variant()))->repeats(position));
      const auto moves = legal_moves(position);
      const auto reads_back = [&](Move move) {
        return *parse_san(position, to_san(position, move)) == move &&
               *parse_uci(position, to_uci(move, game.variant())) == move;
      };
      REQUIRE(std::all_of(moves.begin(), moves.end(), reads_back));
    }
  }
}

TEST_CASE("SAN is read as people write it, and never guessed") {
  const std::string fen = "r3k3/1P6/8/3pP3/8/5N2/8/RN2K2R w KQq d6 0 1";
  for (const char* san : {"O-O", "0-0", "o-o", "e1g1", "e1h1"}) CHECK(read_as(fen, san) == "e1g1");
  for (const char* san : {"b8=Q+", "b8Q", "b8(Q)", "b7b8q", "b7-b8/Q"}) CHECK(read_as(fen, san) == "b7b8q");
  for (const char* san : {"exd6", "exd6e.p.", "ed6", "e5xd6"}) CHECK(read_as(fen, san) == "e5d6");
  for (const char* san : {"Nfd2", "N3d2", "Nf3-d2", "♘fd2", "f3d2"}) CHECK(read_as(fen, san) == "f3d2");
  CHECK(read_as(fen, "Nd2") == "ambiguous move 1. Nd2");
  for (const char* san : {"O-O-O", "b8", "d6", "Kg1", "Kh1", "Bf3d2", "b8=K"})
    CHECK_HAS(read_as(fen, san), "illegal move");
  for (const char* san : {"Sf3", "5e6", "", "e9"}) CHECK_HAS(read_as(fen, san), "is not a move");
  CHECK_HAS(read_as("4k3/8/8/8/8/8/4r3/4K3 w", "--"), "illegal move");
}

TEST_CASE("SAN names no more than it must") {
  const Position position = game_of("6k1/8/8/1b6/Q6Q/8/4N3/QN3K2 w").current();
  const auto san = [&](const char* uci) { return to_san(position, *parse_uci(position, uci)); };
  CHECK(san("b1c3") == "Nc3");  // the other knight is pinned
  CHECK(san("h4d4") == "Qhd4");
  CHECK(san("a1d4") == "Q1d4");
  CHECK(san("a4d4") == "Qa4d4");
  CHECK(san("a4a8") == "Qa8+");
}

TEST_CASE("an illegal position is refused with its cause") {
  CHECK_HAS(parse_fen("8/8/8/8/8/8/8/8 w").cause(), "the board is empty");
  CHECK_HAS(parse_fen("8/8/8/8/8/8/8/K7 w").cause(), "Black has no king");
  CHECK_HAS(parse_fen("k6P/8/8/8/8/8/8/K7 w").cause(), "pawn");
  CHECK_HAS(parse_fen("k7/8/8/8/8/8/R7/K7 w").cause(), "Black is in check");
  CHECK_HAS(parse_fen("k7/8/8/8/8/8/8/K7").cause(), "whose move");
  CHECK_HAS(parse_fen("k7/8/8/8/8/8/8/K8 w").cause(), "rank 1 has 9 squares");
  CHECK_HAS(parse_fen("k7/8/8/8/8/8/8/K7 w - - x 1").cause(), "counters");
}

TEST_CASE("stale castling rights are dropped, and Chess960's are kept") {
  CHECK(castling_of("4k3/8/8/8/8/8/8/R3K3 w KQkq") == "A");
  CHECK(castling_of("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq") == "-");
  CHECK(castling_of("r3k2r/8/8/8/8/8/8/R2K3R w KQkq") == "ha");
  CHECK(castling_of("r3k2r/8/8/8/8/8/8/R2K3R w KQkq", Variant::Chess960) == "HAha");
  CHECK(castling_of("1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq") == "GBgb");
  CHECK(to_fen(game_of("1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb", "f1g1 f8b8").current()) ==
        "2kr2r1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 w - - 2 2");
}

TEST_CASE("repetition, the fifty-move rule and dead material") {
  const std::string shuffle = "g1f3 g8f6 f3g1 f6g8 ";
  CHECK(game_of("", shuffle).occurrences() == 2);
  CHECK_FALSE(game_of("", shuffle).can_claim_draw());
  CHECK(game_of("", shuffle + shuffle).can_claim_draw());
  CHECK(game_of("r3k3/8/8/8/8/8/8/R3K3 w Qq", "a1a2 a8a7 a2a1 a7a8").occurrences() == 1);  // the rights differ
  CHECK(game_of("", "e2e4 g8f6 g1f3 f6g8 f3g1").occurrences() == 2);  // no en passant capture was possible
  CHECK(game_of("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80", "f1f2").can_claim_draw());
  CHECK_FALSE(game_of("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80", "f1f8").can_claim_draw());  // mate comes first
  CHECK(game_of("k1b5/8/8/8/8/8/8/KB6 w").current().insufficient_material());
  CHECK_FALSE(game_of("kb6/8/8/8/8/8/8/KB6 w").current().insufficient_material());
}

TEST_CASE("an exchange counts the pieces behind one another") {
  const auto exchange = [](std::string_view fen, const char* uci) {
    const Position position = game_of(fen).current();
    return tactics::exchange_value(position, *parse_uci(position, uci));
  };
  CHECK(exchange("3r2k1/8/8/3p4/8/8/3R4/6K1 w", "d2d5") == -4);
  CHECK(exchange("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w", "d2d5") == 1);
  CHECK(exchange("6k1/P7/8/8/8/8/8/6K1 w", "a7a8q") == 8);
}

}  // namespace blindspot
